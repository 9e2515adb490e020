from games.infra.hooks import Hook

# With the id of a user whose notice settings or time zone, and so `services.time_to_warn`, may have changed.
hours_changed: Hook[[int], None] = Hook()
