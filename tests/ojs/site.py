"""An installed OJS, served by PHP's own server, with its jobs and its scheduler run as cron runs them."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.service.running import PATIENCE, eventually

VARIABLE = "OJS_SITE"
ARCHIVE = Path(__file__).parents[2] / "dist/retold-ojs.tar.gz"
TASK = r"APP\plugins\generic\retold\classes\work\PollTask"


class Site:
    def __init__(self, scratch):
        if not Path(os.environ.get(VARIABLE, "unset"), "config.inc.php").is_file():
            raise RuntimeError(f"Set {VARIABLE} to the folder of an installed OJS 3.5 that may be changed at will.")
        self.folder = Path(os.environ[VARIABLE]).resolve()
        self._log = scratch / "site.log"
        self._log.touch()
        (scratch / "opcache").mkdir()
        self._php = ["php", "-d", "opcache.enable_cli=1", "-d", f"error_log={self._log}", "-d", "log_errors=1"]
        self._cached = [*self._php, "-d", f"opcache.file_cache={scratch}/opcache", "-d", "opcache.file_cache_only=1"]
        shutil.rmtree(self.folder / "plugins/generic/retold", ignore_errors=True)
        self.do("uninstall")
        with self._log.open("a") as log:
            self._server = subprocess.Popen(
                [*self._php, "-S", "127.0.0.1:0", "-t", self.folder],
                env=os.environ | {"PHP_CLI_SERVER_WORKERS": "4"},
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.url = eventually(lambda: re.search(r"\((http://\S+)\) started", self.log))[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self._server.pid, signal.SIGTERM)
        self._server.wait(PATIENCE)

    @property
    def log(self):
        """Of PHP's errors, and of the server's requests."""
        return self._log.read_text(errors="replace")

    def do(self, action, *arguments):
        driver = Path(__file__).with_name("driver.php")
        return json.loads(self._run(driver, self.folder, given=json.dumps([action, arguments])))

    def run_jobs(self):
        self._run("lib/pkp/tools/jobs.php", "run")

    def run_task(self):
        assert "DONE" in self._run("lib/pkp/tools/scheduler.php", "test", f"--name={TASK}")

    def run_cron_later(self):
        """At a time when all that was put off is due."""
        self.do("passTime")
        self.run_task()
        self.run_jobs()

    @contextmanager
    def configured(self, lines):
        """Later lines of config.inc.php override earlier ones."""
        path = self.folder / "config.inc.php"
        before = path.read_text()
        path.write_text(f"{before}\n{lines}\n")
        try:
            yield
        finally:
            path.write_text(before)

    def _run(self, *arguments, given=""):
        command = [*self._cached, *arguments]
        run = subprocess.run(command, cwd=self.folder, input=given, capture_output=True, text=True, timeout=PATIENCE)
        assert run.returncode == 0, run.stdout + run.stderr + self.log[-3000:]
        return run.stdout
