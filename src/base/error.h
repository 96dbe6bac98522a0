/* The errors that the library reports. Messages are translated and name the cause. */
#pragma once

#include <glib.h>

#define CS_ERROR (cs_error_quark ())

typedef enum {
  CS_ERROR_INPUT,    /* a file or value that cannot be used */
  CS_ERROR_ENCODING, /* text that is not in the stated encoding */
  CS_ERROR_LIMIT,    /* input past a stated limit */
  CS_ERROR_USAGE,    /* an unknown or out-of-range setting */
  CS_ERROR_STOPPED,  /* the job was stopped before there was a result */
} CsError;

GQuark cs_error_quark (void);

/* Sets `error` and returns FALSE, so that a caller can fail in one statement. */
gboolean cs_fail (GError **error, CsError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
