"""A bell that workers on other machines hear, so that idle ones leave the database alone."""

import logging
import threading
import time

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from retold.archive.bell import SILENCE_SECONDS, Bell
from retold.errors import RetoldError

STREAM = "retold:bell"
# The longest that Redis may hold up a write.
RING_SECONDS = 0.5
# After a failure Redis is left alone for this long, and workers look for themselves.
REST_SECONDS = 5

log = logging.getLogger(__name__)


class RedisBell(Bell):
    def __init__(self, url: str) -> None:
        self._ringer, self._ear = _connect(url, RING_SECONDS), _connect(url, SILENCE_SECONDS + RING_SECONDS)
        self._heard = threading.local()
        self._resting_until = 0.0

    def require(self) -> None:
        try:
            self._ear.ping()
        except RedisError as error:
            raise RetoldError("no_redis", f"Redis cannot be used: {str(error).rstrip('.')}.") from None

    def ring(self) -> None:
        if time.monotonic() >= self._resting_until:
            try:
                self._ringer.xadd(STREAM, {"ring": ""}, maxlen=1, approximate=False)
            except RedisError as error:
                self._rest(error)

    def wait(self) -> None:
        super().wait()
        if time.monotonic() >= self._resting_until:
            # Unlike a channel, a stream keeps a ring that came while the worker was looking.
            try:
                self._ear.xread({STREAM: getattr(self._heard, "last", 0)}, block=1000 * SILENCE_SECONDS)
                rings = self._ear.xrevrange(STREAM, count=1)
                self._heard.last = rings[0][0] if rings else 0
            except RedisError as error:
                self._rest(error)

    def close(self) -> None:
        self._ringer.close()
        self._ear.close()

    def _rest(self, error: RedisError) -> None:
        self._resting_until = time.monotonic() + REST_SECONDS
        log.warning("going on without Redis: %s", type(error).__name__)


def _connect(url: str, seconds: float) -> Redis:
    try:
        return Redis.from_url(url, socket_timeout=seconds, socket_connect_timeout=seconds, retry=Retry(NoBackoff(), 0))
    except ValueError:
        raise RetoldError("bad_url", "The address of Redis must look like redis://:password@host:6379/0.") from None
