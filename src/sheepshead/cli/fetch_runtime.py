from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.serve import RuntimeFolder, runtime_folder


def fetch_runtime(runtime: RuntimeFolder = None) -> None:
    """Get what a browser needs to play with no signal. It takes npm, Node.js and pip."""
    from sheepshead.features.offline.release import release_in
    from sheepshead.features.offline.runtime.fetching import fetch
    from sheepshead.features.offline.runtime.tools import CannotFetch

    folder = runtime_folder(runtime)
    try:
        fetched = fetch(folder)
    except CannotFetch as error:
        raise CommandFailed(str(error)) from None
    release = release_in(folder)
    assert release
    print(f"The runtime is {'now' if fetched else 'already'} in {folder}")
    print(f"Players can download the game at /offline. It is {release.size / 1e6:.1f} MB.")
