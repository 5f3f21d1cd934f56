#!/bin/sh
# Makes the image's venv, without the program: arm64.sh libraries.sh BASE REQUIREMENTS DIRECTORY
# This machine's pip does the work, because pip under emulation takes many minutes.
set -eu
base=$1 requirements=$2 out=$3
packages=$out.new/lib/python3.13/site-packages
rm -rf "$out.new"
mkdir -p "$out.new/bin" "$packages"

"${PYTHON:-python3}" -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
    --no-compile --ignore-installed --no-warn-conflicts --target "$packages" \
    --only-binary :all: --python-version 3.13 \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    --requirement "$requirements"
rm -rf "${packages:?}/bin" # those scripts name this machine's Python

ln -s /usr/bin/python3 "$out.new/bin/python"
printf 'home = /usr/bin\ninclude-system-site-packages = false\n' >"$out.new/pyvenv.cfg"
cat >"$out.new/bin/partyboard" <<'END'
#!/opt/partyboard/current/bin/python
from firmware_host.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
END
chmod 755 "$out.new/bin/partyboard"

# On a read-only root, whatever is not compiled now is compiled at every boot.
# That is slow under emulation, so a file that the last build had keeps its compiled form.
if [ -d "$out" ]; then
    rsync -rlp --checksum --delete --filter '-p __pycache__' "$out.new/" "$out"
    rm -r "$out.new"
    mv "$out" "$out.new"
fi
mount --bind "$out.new" "$base/mnt"
chroot "$base" python3 -m compileall -q /mnt
umount "$base/mnt"
mv "$out.new" "$out"
touch "$out"
