"""Running a site: serving, working, backups and health."""
