"""What runs around Django in a server process: start-up, HTTP and sockets, health, metrics and the log."""
