#!/usr/bin/env bash
# Makes Raspberry Pi OS Lite (Bookworm or Trixie) boot into the dice table.
# Run it again to upgrade: games, settings and taught dice are kept.
set -euo pipefail
umask 022

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PROGRAM=/opt/dice-table
DATA=/var/lib/dice-table
ACCOUNT=dice-table
DEVICE_GROUPS=(video render input gpio audio)
# Every library comes from apt. pip would bring a numpy that Bookworm's picamera2 cannot load.
PACKAGES=(
    python3-opencv python3-numpy python3-pygame python3-gpiozero python3-pil python3-platformdirs
    python3-filelock python3-reportlab python3-tomlkit python3-tqdm python3-webencodings
    libegl1 libgles2 libgl1-mesa-dri espeak-ng
    fontconfig fonts-noto-core fonts-noto-cjk
)
# Only Raspberry Pi OS has these.
PI_PACKAGES=(python3-picamera2 python3-lgpio)

usage() {
    echo "usage: sudo systemd/install.sh [--not-a-pi]"
    echo "  --not-a-pi  install on another Debian computer, or into an image, all the same"
}

say() { printf '\n== %s\n' "$*"; }

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

is_pi() { grep -qas '^Raspberry Pi' /proc/device-tree/model; }

# False in a chroot or an image, where there is nothing to start.
has_booted() { [[ -d /run/systemd/system ]]; }

check_computer() {
    ((EUID == 0)) || fail "it must run as root: sudo $0"
    [[ -f $SOURCE/pi/cli.py ]] || fail "run it from a whole copy of the project"
    command -v apt-get >/dev/null || fail "it needs Raspberry Pi OS or Debian"
    command -v systemctl >/dev/null || fail "it needs systemd"
    if ! is_pi && [[ $not_a_pi == no ]]; then
        fail "this is not a Raspberry Pi. The table takes over the screen at boot;" \
            "to install it here all the same, add --not-a-pi"
    fi
    local debian
    debian=$(cut -d. -f1 /etc/debian_version)
    if [[ $debian =~ ^[0-9]+$ ]] && ((debian < 12)); then
        fail "it needs Raspberry Pi OS Bookworm or later"
    fi
}

apt_get() {
    DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

install_libraries() {
    say "Installing libraries from apt"
    # An upgrade with no network goes on with the libraries that are there.
    apt_get update || true
    local package
    for package in "${PI_PACKAGES[@]}"; do
        if [[ $(LC_ALL=C apt-cache policy "$package") == *"Candidate: "[0-9]* ]]; then
            PACKAGES+=("$package")
        elif is_pi; then
            fail "apt has no $package. Check the network, and that this is Raspberry Pi OS"
        else
            echo "apt has no $package here; the table needs it only on a Pi."
        fi
    done
    apt_get install --yes --no-install-recommends "${PACKAGES[@]}"
}

make_account() {
    say "Making the user $ACCOUNT"
    if ! id "$ACCOUNT" &>/dev/null; then
        groupadd --system --force "$ACCOUNT"
        useradd --system --gid "$ACCOUNT" --home-dir "$DATA" --shell /usr/sbin/nologin "$ACCOUNT"
    fi
    local group
    for group in "${DEVICE_GROUPS[@]}"; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" "$ACCOUNT"
    done
    install -d -m 750 "$DATA"
    # Data kept by an uninstall, or copied from another card, has some other owner.
    chown -R -h "$ACCOUNT:$ACCOUNT" "$DATA"
}

# The new program is laid beside the old one and tried there, so a bad one replaces nothing.
stage_program() {
    say "Copying the program to $PROGRAM"
    local new=$PROGRAM.new version
    rm -rf "$new"
    mkdir -p "$new"
    tar -C "$SOURCE" --exclude=__pycache__ -cf - rules vision hardware display pi docs LICENSE |
        tar -C "$new" --no-same-owner -xf -
    cp "$SOURCE/pi/__main__.py" "$new/"
    install -m 755 "$SOURCE/systemd/uninstall.sh" "$new/"
    version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$SOURCE/pyproject.toml")
    mkdir "$new/dice_table-$version.dist-info"
    printf 'Metadata-Version: 2.1\nName: dice-table\nVersion: %s\n' "$version" \
        >"$new/dice_table-$version.dist-info/METADATA"
    chmod -R u=rwX,go=rX "$new"
    if ! /usr/bin/python3 -I -m compileall -q "$new" || ! try_program "$new"; then
        rm -rf "$new"
        fail "the new program does not run (see above), so it has not been installed"
    fi
}

try_program() {
    as_account /usr/bin/python3 -I "$1" play --camera mock --game pig --players Ann,Ben \
        --press 1:roll --json >/dev/null
}

as_account() {
    (cd / && setpriv --reuid="$ACCOUNT" --regid="$ACCOUNT" --init-groups \
        env HOME="$DATA" DICE_TABLE_HOME="$DATA" "$@")
}

switch_over() {
    if has_booted && [[ -e /etc/systemd/system/dice-table.service ]]; then
        systemctl stop dice-table.service
    fi
    rm -rf "$PROGRAM"
    mv "$PROGRAM.new" "$PROGRAM"
    install -D -m 755 "$SOURCE/systemd/launcher.sh" /usr/local/bin/dice-table
    if [[ ! -e $DATA/settings.toml ]]; then
        as_account PYTHONPATH="$PROGRAM" /usr/bin/python3 -c 'import pi.settings as s; s.change()'
    fi
}

enable_service() {
    say "Enabling the service"
    install -D -m 644 -t /etc/systemd/system "$SOURCE"/systemd/dice-table*.{service,path}
    install -D -m 644 "$SOURCE/systemd/no-login-prompt.conf" \
        /etc/systemd/system/getty@tty1.service.d/dice-table.conf
    install -D -m 644 -t /etc/udev/rules.d "$SOURCE/systemd/90-dice-table.rules"
    install -d -m 755 /media/dice-table
    systemctl enable dice-table.service
    sync
    if has_booted; then
        { udevadm control --reload && udevadm trigger --action=add --subsystem-match=backlight; } ||
            echo "The backlight will dim only after a restart."
        systemctl daemon-reload
        # In one step and without waiting, since this may have been typed on that very console.
        systemd-run --quiet --no-block sh -c \
            'sleep 3; systemctl stop getty@tty1.service; systemctl start dice-table.service'
    fi
}

report() {
    say "Installed $(/usr/local/bin/dice-table --version)"
    echo "The rest is done at the table, with its buttons."
    echo "To back it up:  plug in a USB stick, and choose USB stick in Settings"
    echo "If it is stuck: sudo systemctl stop dice-table; sudo dice-table doctor"
    echo "To remove it:   sudo $PROGRAM/uninstall.sh"
    if [[ -e /etc/systemd/system/display-manager.service &&
        $(systemctl get-default) == graphical.target ]]; then
        echo
        echo "This computer boots to a desktop, which keeps the screen from the table. To change that:"
        echo "    sudo systemctl set-default multi-user.target && sudo reboot"
    fi
}

not_a_pi=no
for word; do
    case $word in
        --not-a-pi) not_a_pi=yes ;;
        -h | --help) usage && exit ;;
        *) fail "unknown option '$word' (see --help)" ;;
    esac
done

check_computer
install_libraries
make_account
stage_program
switch_over
enable_service
report
