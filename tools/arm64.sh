#!/usr/bin/env bash
# Runs tests on Debian's arm64 Python, OpenCV and numpy, as a Pi has them, under emulation.
# usage: sudo tools/arm64.sh [ARGUMENT of pytest]...     (needs mmdebstrap, and about 1.2 GB)
# With no arguments it runs the game and vision tests, less those on other people's image sets,
# which would take hours. Timings under emulation mean nothing.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tools/make_root.sh
source tools/make_root.sh

need_root_and mmdebstrap apt-get dpkg
libraries=$(echo python3-{opencv,numpy,pygame,gpiozero,pil,platformdirs,pytest,hypothesis} \
    python3-{filelock,reportlab,tomlkit,tqdm,webencodings,babel})
make_root bookworm --variant=extract --arch=arm64 --skip=check/qemu --include="python3 $libraries"
# The emulator is unpacked, not installed, so the kernel's binfmt table is left alone.
(cd "$SCRATCH" && apt-get -qq -o APT::Sandbox::User=root download qemu-user-static)
dpkg -x "$SCRATCH"/qemu-user-static*.deb "$SCRATCH/qemu"

# Unpacked packages have run no scripts, so the links to BLAS and LAPACK are missing. The wrapper
# stands in for sys.executable, which the kernel could not start without binfmt.
lib=$ROOT/usr/lib/aarch64-linux-gnu
python=$ROOT/usr/bin/python3-emulated
cat >"$python" <<WRAPPER
#!/bin/sh
exec "$SCRATCH/qemu/usr/bin/qemu-aarch64-static" -L "$ROOT" -cpu cortex-a72 -0 "$python" \\
    -E "LD_LIBRARY_PATH=$lib/blas:$lib/lapack:$lib/pulseaudio:$ROOT/usr/lib" \\
    "$ROOT/usr/bin/python3" "\$@"
WRAPPER
chmod +x "$python"

export PYTHONNOUSERSITE=1 PYTHONPYCACHEPREFIX=$SCRATCH/bytecode
unset PYTHONPATH OPENBLAS_CORETYPE
"$python" -c 'import cv2, platform; print(platform.machine(), "with OpenCV", cv2.__version__)'
(($#)) || set -- tests/rules tests/vision -k "not others"
"$python" -m pytest -p no:cacheprovider "$@"
