"""A mock Hermes, with the arguments and output of host.mts."""

import json
import os
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

hooks: dict[str, Callable[..., "str | None"]] = {}
runpy.run_path(sys.argv[2])["register"](SimpleNamespace(register_hook=hooks.__setitem__))
result: str = json.dumps({"output": Path(sys.argv[3]).read_text(), "exit_code": 1, "error": None})
call_id: str = "" if os.environ.get("CALLER") == "script" else "call_1"
replaced = hooks["transform_tool_result"](
    tool_name="terminal", args={"command": "go test -v ./..."}, result=result, task_id="1", tool_call_id=call_id
)
shown = json.loads(replaced or result)
sys.stdout.write(f"{shown['output']}exit {shown['exit_code']}")
