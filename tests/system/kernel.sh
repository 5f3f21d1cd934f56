#!/bin/sh
# Unpacks Debian's kernel into DIR/kernel, with gpio-sim built for it and an initramfs.
# Nothing is installed on this machine.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
cd "$1"
rm -rf kernel kernel.partial
mkdir kernel.partial
cd kernel.partial

image=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ { print $2; exit }')
release=${image#linux-image-}
series=$(echo "$release" | cut -d. -f1,2)
apt-get -qq download "$image" "linux-headers-$release" "linux-headers-${release%-amd64}-common" \
    "linux-kbuild-$series" "linux-source-$series" busybox-static
for package in *.deb; do dpkg-deb -x "$package" unpacked; done
cp "unpacked/boot/vmlinuz-$release" vmlinuz

# Debian builds no gpio-sim, nor the simulated interrupts that it depends on.
mkdir extra
tar -xf "unpacked/usr/src/linux-source-$series.tar.xz" -C extra --transform 's|.*/||' --occurrence \
    "linux-source-$series/drivers/gpio/gpio-sim.c" "linux-source-$series/drivers/gpio/gpiolib.h" \
    "linux-source-$series/kernel/irq/irq_sim.c"
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' extra/irq_sim.c
printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>extra/irq_sim.c
cp "$here/panel_bus.c" extra
echo 'obj-m := irq_sim.o gpio-sim.o panel_bus.o' >extra/Kbuild
headers=$PWD/unpacked/usr/src/linux-headers-$release
sed -i "s|/usr/src|$PWD/unpacked/usr/src|" "$headers/Makefile"
MAKEFLAGS='' make -s -C "$headers" M="$PWD/extra" CONFIG_DEBUG_INFO_BTF_MODULES= modules

# Keep the few modules that the guest loads, and what they depend on.
cp extra/*.ko "unpacked/lib/modules/$release/kernel"
depmod -b unpacked "$release"
needed() { modprobe -d unpacked -S "$release" --show-depends -a "$@" | awk '/^insmod/ && !seen[$2]++ { print $2 }'; }
modules=modules/$release
mkdir -p "$modules" initramfs/bin initramfs/dev initramfs/root
cp "unpacked/lib/modules/$release"/modules.builtin* "$modules"
: >"$modules/modules.order"
needed gpio-sim panel_bus i2c-dev xhci-pci ftdi_sio virtio_console autofs4 evdev uinput usbhid hid-generic |
    xargs cp -t "$modules"

cp unpacked/bin/busybox initramfs/bin
{
    printf '#!/bin/busybox sh\n'
    for module in $(needed virtio_pci virtio_blk crc32c_generic ext4); do
        cp "$module" initramfs
        echo "busybox insmod /${module##*/}"
    done
    echo 'busybox mount -t devtmpfs dev /dev'
    echo 'busybox mount -t ext4 /dev/vda /root'
    echo 'exec busybox switch_root /root /sbin/init'
} >initramfs/init
chmod +x initramfs/init
(cd initramfs && find . | ../unpacked/bin/busybox cpio -o -H newc) >initrd

rm -rf ./*.deb unpacked initramfs extra
cd ..
mv kernel.partial kernel
