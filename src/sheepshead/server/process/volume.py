"""Tells a host whose games would not outlast the container that they are in."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path

import psutil

_SIGNS_OF_A_CONTAINER = ("container", "PORT")
"""Variables. Our image sets the first, as Podman does, and a hosting platform sets the second."""
_PASSING_FILE_SYSTEMS = ("overlay", "ramfs", "tmpfs")

logger = logging.getLogger(__name__)


def warn_without_a_volume(database: Path) -> None:
    if not any(os.environ.get(name) for name in _SIGNS_OF_A_CONTAINER):
        return
    mounts = {Path(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)}
    if not is_on_a_volume(database, mounts):
        logger.warning(
            "%s is not on a volume. In a container or on a hosting platform, games will be lost at "
            "the next deploy or restart. Mount a volume there, or use PostgreSQL.",
            database.parent,
        )


def is_on_a_volume(file: Path, mounts: Mapping[Path, str]) -> bool:
    """`mounts` gives each mount point's kind of file system. The root is the container's own."""
    nearest = next((folder for folder in file.parents[:-1] if folder in mounts), None)
    return nearest is not None and mounts[nearest] not in _PASSING_FILE_SYSTEMS
