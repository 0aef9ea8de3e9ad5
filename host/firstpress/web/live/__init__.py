"""Pages that follow the table over a socket, and send it their inputs."""
