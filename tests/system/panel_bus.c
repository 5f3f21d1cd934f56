// SPDX-License-Identifier: MIT
/*
 * I2C bus 1 for the guest, with a device at 0x3C that takes every write. The kernel's own
 * i2c-stub refuses the plain transfers that luma makes. What was written can be read from
 * /sys/kernel/debug/panel_bus, each message as two bytes of length and then its bytes.
 */
#include <linux/debugfs.h>
#include <linux/i2c.h>
#include <linux/module.h>

static u8 written[4 << 20];
static struct debugfs_blob_wrapper tape = { .data = written };

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (message->addr != 0x3C)
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD || tape.size + 2 + message->len > sizeof(written))
			return -EIO;
		written[tape.size] = message->len >> 8;
		written[tape.size + 1] = message->len;
		memcpy(written + tape.size + 2, message->buf, message->len);
		tape.size += 2 + message->len;
	}
	return count;
}

static u32 functionality(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = {
	.master_xfer = transfer,
	.functionality = functionality,
};
static struct i2c_adapter bus = { .owner = THIS_MODULE, .algo = &algorithm, .nr = 1, .name = "panel" };

static int __init start(void)
{
	debugfs_create_blob("panel_bus", 0400, NULL, &tape);
	return i2c_add_numbered_adapter(&bus);
}

module_init(start);
MODULE_LICENSE("Dual MIT/GPL");
