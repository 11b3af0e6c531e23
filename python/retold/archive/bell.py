"""Tells idle workers when to look for work. The rows say what the work is, so a lost ring only makes it start later."""

import time

# An idle worker looks for work at most this often. Shorter starts a check sooner, and costs the database more.
POLL_SECONDS = 0.1
# It looks this often even in silence: a ring may be lost, and none comes when a document's time is up.
SILENCE_SECONDS = 5


class Bell:
    """This one is never heard, so workers just keep looking."""

    def require(self) -> None:
        """Raises if it cannot be heard."""

    def ring(self) -> None:
        pass

    def wait(self) -> None:
        """Returns when there may be work that was not there at this thread's last return."""
        time.sleep(POLL_SECONDS)

    def close(self) -> None:
        pass
