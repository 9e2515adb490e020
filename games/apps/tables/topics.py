"""What higher apps can follow with a job."""

from games.infra.jobs.registry import Topic

table_finished = Topic()  # The key is the table's id.
result_changed = Topic()  # By a ruling on a finished game. The key is the table's id.
seat_forfeited = Topic()  # The key is the seat's id.
