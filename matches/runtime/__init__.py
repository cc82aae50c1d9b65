"""What every server process runs on: the bus, the database's threads, the scheduler and the workers."""
