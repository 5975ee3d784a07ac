"""What the game never loads, and so no player downloads. Licences are always kept."""

from fnmatch import fnmatchcase

UNUSED_IN_THE_STANDARD_LIBRARY = """
    _pyrepl/* concurrent/interpreters/* dbm/* http/* multiprocessing/* sqlite3/* unittest/*
    wsgiref/* xml/* xmlrpc/* _pydatetime.py _pydecimal.py _pyio.py bdb.py doctest.py ftplib.py
    imaplib.py mailbox.py optparse.py pdb.py pickletools.py poplib.py pydoc.py smtplib.py
    encodings/big5* encodings/cp[0-35-9]* encodings/euc* encodings/gb* encodings/iso*
    encodings/koi* encodings/mac* encodings/shift*
""".split()

UNUSED_IN_THE_WHEELS = """
    */tests/* */conftest.py *.pyi *.pxd *.pyx *.h *.c *.a *.ini *.pc *.build */py.typed
    *.dist-info/RECORD *.dist-info/sboms/*
    numpy/_core/*_tests.* numpy/_core/_simd.* numpy/_core/include/* numpy/_pyinstaller/*
    numpy/char/* numpy/core/* numpy/ctypeslib/* numpy/doc/* numpy/f2py/* numpy/fft/*
    numpy/linalg/lapack_lite.* numpy/ma/* numpy/matlib.py numpy/polynomial/*
    numpy/random/_examples/* numpy/testing/*
    pydantic/mypy.py pydantic/v1/*
""".split()


def trimmed(files: dict[str, bytes], unused: list[str]) -> dict[str, bytes]:
    return {
        path: content
        for path, content in files.items()
        if ".dist-info/licenses/" in path or not any(fnmatchcase(path, each) for each in unused)
    }
