#!/usr/bin/env bash
# Runs `python run.py test` on Windows' own Python and wheels, under Wine, in a copy of the project.
# usage: tools/wine.sh [ARGUMENT of pytest]...     (on x86-64; needs Debian's wine64, and micromamba)
# Python and the libraries are kept for next time in WINE_HOME, about 2 GB. Wine has no cameras.
set -euo pipefail
cd "$(dirname "$0")/.."

home=${WINE_HOME:-${TMPDIR:-/var/tmp}/dice-table-wine}
for program in wine micromamba; do
    command -v $program >/dev/null || { echo "$0 needs $program." >&2 && exit 1; }
done
[[ -e $home/python/python.exe ]] ||
    micromamba create -y -q -p "$home/python" --platform win-64 -c conda-forge python=3.12
# Wine 8 has no CopyFile2, so this Python must copy files as it does on an older Windows.
sed -i 's/hasattr(_winapi, "CopyFile2")/False/' "$home/python/Lib/shutil.py"

# A folder's name may hold spaces and any letters, so this one does.
copy="$home/Würfel table"
mkdir -p "$copy"
find "$copy" -mindepth 1 -maxdepth 1 ! -name .venv -exec rm -rf {} +
git ls-files -z --cached --others --exclude-standard -- ':!.venv' |
    tar --null --ignore-failed-read -T - -cf - | tar -C "$copy" -xf -

# Wine's own C library lacks functions that numpy calls, so Python's copy of Microsoft's is used.
# Its WMI crashes Python's platform module, which does without when there is none.
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,wbemprox='
if [[ ! -d $WINEPREFIX ]]; then
    wine winecfg -v win10
fi
WINEPATH=$(winepath -w "$home/python/Library/bin")
export WINEPATH
# Wine's desktop would inherit some program's pipe and hold it open, and no test needs one.
WINEDLLOVERRIDES+=';explorer.exe='
unset CI PYTHONPATH
cd "$copy"
# Python for Windows cannot start on a file or a terminal of Linux's, but it can on pipes.
: | wine "$home/python/python.exe" run.py test "$@" 2>&1 | cat
