"""An installed Moodle, which the environment names, with the plugin from its zip."""

import base64
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from types import SimpleNamespace

from tests.service.running import eventually

ZIP = Path(__file__).parents[2] / "dist" / "plagiarism_retold.zip"
DRIVER = Path(__file__).with_name("driver.php")
# Only ends a test that would hang.
PATIENCE = 900


def encoded(files):
    """Files for the driver, from texts or bytes by name."""
    as_bytes = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    return {name: base64.b64encode(data).decode() for name, data in as_bytes.items()}


class Site:
    """Each function of driver.php is a method, with the same names for its arguments."""

    def __init__(self, scratch):
        # Compiling Moodle anew would be most of each call's time.
        self._opcache = ["-dopcache.enable_cli=1", "-dopcache.file_cache_only=1", f"-dopcache.file_cache={scratch}"]
        self.folder = Path(os.environ.get("MOODLE_SITE", "")).resolve()
        if not (self.folder / "config.php").is_file():
            raise RuntimeError("Set MOODLE_SITE to the folder that has the config.php of a running test site.")
        about = self.about()
        self.url, self.plugin = about.url, Path(about.code, "plagiarism", "retold")

    def __getattr__(self, action):
        return lambda *listed, **named: self.run((action, named or listed))[0]

    def run(self, *steps):
        """Several (action, arguments) in one process, as each start of Moodle takes a while."""
        printed = self._php(*self._opcache, DRIVER, self.folder, input=json.dumps(steps))
        assert printed.startswith("["), printed
        return json.loads(printed, object_hook=lambda fields: SimpleNamespace(**fields))

    def script(self, name, *arguments):
        return self._php(self.folder / "admin" / "cli" / name, *arguments)

    def install(self):
        """Replaces whatever version is there, unless it is this very one."""
        with zipfile.ZipFile(ZIP) as archive:
            packed = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
            there = [path for path in self.plugin.rglob("*") if path.is_file()]
            if packed != {str(path.relative_to(self.plugin.parent)): path.read_bytes() for path in there}:
                if there:
                    self.config({"address": None})
                    self.script("uninstall_plugins.php", "--plugins=plagiarism_retold", "--run")
                    shutil.rmtree(self.plugin)
                archive.extractall(self.plugin.parent)
                self.script("upgrade.php", "--non-interactive")
        self.as_installed()

    def cron(self):
        """Moodle's own cron, as if a minute had passed."""
        self.sql("UPDATE {task_scheduled} SET nextruntime = 1 WHERE classname LIKE '%retold%sync'")
        log = self.script("cron.php", "--keep-alive=0")
        assert "Scheduled task complete: Send work to Retold" in log, log

    def settle(self, client, later=0):
        """Runs the task, waits for the service to finish, and runs it again to fetch the scores."""
        _, collections = self.run(("task", {"later": later}), ("collections", []))
        for collection in reversed(collections):
            eventually(lambda collection=collection: client.collection(collection).settled, PATIENCE)
        return self.task(later=later)

    def _php(self, *arguments, input=None):
        done = subprocess.run(["php", *arguments], input=input, capture_output=True, text=True, timeout=PATIENCE)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
        return done.stdout
