from games.infra.jobs.registry import Topic

# Someone's notice settings or time zone may have changed, and with them `in_time`. The key is their id.
hours_changed = Topic()
