#!/bin/sh
# The installed `dice-table` command. With sudo it acts as the table's own user, on the table's
# games and settings, so that it leaves no file there that the table cannot write.
set -eu

if [ "$(id -u)" = 0 ]; then
    exec setpriv --reuid=dice-table --regid=dice-table --init-groups \
        env HOME=/var/lib/dice-table DICE_TABLE_HOME=/var/lib/dice-table "$0" "$@"
fi
# -I leaves out whatever pip has put in this user's home, such as a numpy that breaks picamera2.
exec /usr/bin/python3 -I /opt/dice-table "$@"
