#pragma once

#include <gio/gio.h>

/* Unpacks gzip. Unlike GZlibDecompressor it goes on past the first member, and it refuses data
 * that expands without end. */
GConverter *cs_gunzip_new (void);
