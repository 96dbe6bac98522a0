#include "data/gunzip.h"

#include "base/error.h"
#include "data/limits.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (CsGunzip, cs_gunzip, CS, GUNZIP, GObject)

struct _CsGunzip {
  GObject parent_instance;
  GConverter *member;
  gboolean between_members;
  guint64 packed;
  guint64 unpacked;
};

static GConverterResult
convert (GConverter *converter, const void *in, gsize in_size, void *out, gsize out_size,
         GConverterFlags flags, gsize *n_read, gsize *n_written, GError **error)
{
  CsGunzip *self = (CsGunzip *) converter;
  gboolean at_end = (flags & G_CONVERTER_INPUT_AT_END) != 0;
  g_autoptr (GError) cause = NULL;

  if (self->between_members && in_size == 0 && at_end) {
    *n_read = *n_written = 0;
    return G_CONVERTER_FINISHED;
  }

  GConverterResult result = g_converter_convert (self->member, in, in_size, out, out_size,
                                                 G_CONVERTER_NO_FLAGS, n_read, n_written, &cause);
  if (result == G_CONVERTER_ERROR) {
    if (cause->code != G_IO_ERROR_PARTIAL_INPUT)
      cs_fail (error, CS_ERROR_INPUT, _ ("The compressed data is damaged"));
    else if (at_end)
      cs_fail (error, CS_ERROR_INPUT, _ ("The compressed data is cut short"));
    else
      g_propagate_error (error, g_steal_pointer (&cause));
    return G_CONVERTER_ERROR;
  }

  self->between_members = result == G_CONVERTER_FINISHED;
  if (self->between_members)
    g_converter_reset (self->member);
  self->packed += *n_read;
  self->unpacked += *n_written;
  return cs_check_expansion (self->packed, self->unpacked, error) ? G_CONVERTER_CONVERTED
                                                                  : G_CONVERTER_ERROR;
}

static void
converter_init (GConverterIface *iface)
{
  iface->convert = convert;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (CsGunzip, cs_gunzip, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_CONVERTER, converter_init))

static void
cs_gunzip_finalize (GObject *object)
{
  g_object_unref (CS_GUNZIP (object)->member);
  G_OBJECT_CLASS (cs_gunzip_parent_class)->finalize (object);
}

static void
cs_gunzip_class_init (CsGunzipClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cs_gunzip_finalize;
}

static void
cs_gunzip_init (CsGunzip *self)
{
  self->member = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
}

GConverter *
cs_gunzip_new (void)
{
  return g_object_new (cs_gunzip_get_type (), NULL);
}
