"""A real server and real clients, for the benchmarks and the tests alike."""
