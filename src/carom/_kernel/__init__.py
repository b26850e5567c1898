"""The compiled kernel. Each module is typed Python; its .pxd header turns it into C."""
