from django.dispatch import Signal

# Sent once for a burst of dead letters. `sender` is the flat model; `keys` lists the source keys.
dead_letters = Signal()

# Sent by a worker, at least once, after flat rows have changed and committed. `sender` is the flat
# model; `written` and `deleted` list primary keys.
rows_changed = Signal()

# Sent by each worker's sweep about every ten seconds. The sweep waits for the receivers.
swept = Signal()
