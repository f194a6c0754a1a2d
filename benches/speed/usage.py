"""Runs a command a few times, and prints its least CPU time in ms and its peak memory in MB."""

import os
import shutil
import sys

QUIET = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]

# `check --fix FILE` changes its input, so each run is given a copy.
original = sys.argv[-1] if "--fix" in sys.argv else None
if original:
    sys.argv[-1] += ".copy.yaml"

times: list[float] = []
while len(times) < 2 or (sum(times) < 0.3 and len(times) < 30):
    if original:
        shutil.copyfile(original, sys.argv[-1])
    process = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=QUIET)
    _, status, usage = os.wait4(process, 0)
    # 1 means a finding, a difference or a race.
    assert os.waitstatus_to_exitcode(status) in (0, 1), sys.argv
    times.append(usage.ru_utime + usage.ru_stime)
print(min(times) * 1e3, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
