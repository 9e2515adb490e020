"""What the apps run on: jobs, sockets, forms, the database backend and hosting."""
