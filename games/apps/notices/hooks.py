from games.infra.hooks import Hook

# A user's notice settings or time zone may have changed, and with them `services.time_to_warn`. With their id.
hours_changed: Hook[[int], None] = Hook()
