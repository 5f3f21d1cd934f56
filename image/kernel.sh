#!/bin/sh
# Unpacks the kernel and the Pi's boot firmware, and makes the initramfs: kernel.sh BASE DIRECTORY
set -eu
base=$1 out=$2
script_dir=$(dirname "$(realpath "$0")")
rm -rf "$out" "$out.new"
mkdir -p "$out.new/boot" "$out.new/initramfs/bin"
cd "$out.new"

for package in "$base"/debs/*.deb; do dpkg-deb -x "$package" root; done
release=$(ls root/usr/lib/modules)
mv root/boot/vmlinuz-* boot/vmlinuz
for file in bootcode.bin fixup.dat fixup4.dat start.elf start4.elf; do
    mv "root/usr/lib/raspi-firmware/$file" boot
done

# Debian's device trees number the I2C buses as they are found, and take no dtparam.
for model in 2837-rpi-zero-2-w 2837-rpi-3-a-plus 2837-rpi-3-b 2837-rpi-3-b-plus 2711-rpi-4-b 2711-rpi-400; do
    tree=boot/bcm$model.dtb
    mv "root/usr/lib/linux-image-$release/broadcom/bcm$model.dtb" "$tree"
    fdtput -t s "$tree" /aliases i2c1 /soc/i2c@7e804000
    fdtput -t s "$tree" /soc/i2c@7e804000 status okay
    fdtput -t u "$tree" /soc/i2c@7e804000 clock-frequency 400000
    # Room for the browser's pictures. What they leave, other programs may use.
    fdtput -t u "$tree" /reserved-memory/linux,cma size $((128 * 1024 * 1024))
done

rm -r root/boot root/etc root/usr/lib/linux-image-* root/usr/lib/raspi-firmware
depmod -b root/usr "$release"

# What it takes to read the card: its controllers, and the Pi 4's regulators for it.
# And the Pi's sources of random numbers, without which Python waits half a minute to start.
modprobe -d root/usr -S "$release" --show-depends -a \
    bcm2835-rng iproc-rng200 fixed gpio-regulator bcm2835 sdhci-iproc crc32c_generic ext4 overlay |
    awk '/^insmod/ && !seen[$2]++ { print $2 }' | while read -r module; do
    name=$(basename "$module" .xz)
    xz -dc "$module" >"initramfs/$name"
    echo "$name" >>initramfs/modules
done
cp "$base/usr/bin/busybox" initramfs/bin
cp "$script_dir/init.sh" initramfs/init
(cd initramfs && find . | cpio --quiet -o -H newc) >boot/initrd
rm -r initramfs
mv "$out.new" "$out"
