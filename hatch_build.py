"""Packs the apps of `mobile/` into the wheel, so that exporting one needs no checkout or Node."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackApps(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # it uses mobile/ as it is
            return
        sys.path.insert(0, self.root)
        from tfs2s.errors import ExportError
        from tfs2s.export.apps import templates

        self._scratch = tempfile.TemporaryDirectory()
        packed = templates.PACKED.relative_to(self.root)
        for kind in templates.KINDS:
            try:
                files = templates.template(kind)
            except ExportError as error:  # the rest of tfs2s can be installed without Node
                self.app.display_warning(f"This wheel will have no {kind} app: {error}")
                continue
            for name, content in files.items():
                path = Path(self._scratch.name, kind, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                build_data["force_include"][str(path)] = (packed / kind / name).as_posix()
