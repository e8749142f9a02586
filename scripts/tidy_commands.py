"""Usage: tidy_commands.py COMPILE_COMMANDS FOLDER [FILE]...

Writes to FOLDER one compile command for each C++ source or unit of sources, and prints those.
"""

import json
import re
import sys
from pathlib import Path


def main(database: str, folder: str, *only: str) -> None:
    wanted = {str(Path(name).resolve()) for name in only}
    commands: dict[str, dict[str, str]] = {}
    for entry in json.loads(Path(database).read_text()):
        source = entry["file"]
        is_unit = "/Unity/" in source
        parts = re.findall(r'#include "(.*)"', Path(source).read_text()) if is_unit else [source]
        is_chosen = not wanted or not wanted.isdisjoint(parts)
        is_ours = "/site-packages/" not in source and "simt_thread.dir" not in entry["command"]
        is_preferred = source not in commands or "FOATA_ISA=avx512" in entry["command"]
        if source.endswith((".cpp", ".cxx")) and is_ours and is_chosen and is_preferred:
            commands[source] = entry
    Path(folder, "compile_commands.json").write_text(json.dumps(list(commands.values())))
    print(*commands, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
