#include "app/data/reading-form.h"

#include "data/text.h"

#include <glib/gi18n.h>

enum {
  SHEET,
  ENCODING,
  DELIMITER,
  HEADER,
  N_MENUS,
};

struct _CsReadingForm {
  AdwBin parent_instance;

  GtkDropDown *menus[N_MENUS];
  GtkSpinButton *first_line;
  GtkCheckButton *counts;

  guint edited; /* a bit for each menu, and then one for the first line */
  gboolean showing;
  GStrv sheets;
};

G_DEFINE_FINAL_TYPE (CsReadingForm, cs_reading_form, ADW_TYPE_BIN)

static guint edited_signal;

/* In the order of the template's list. */
static const char delimiters[] = { '\0', ',', ';', '\t', ' ', '|' };

static const struct {
  const char *name;
  const char *label;
} encodings[] = {
  { NULL, N_ ("Unicode (UTF-8)") },
  { "windows-1252", N_ ("Western (Windows)") },
  { "utf-16", N_ ("Unicode (UTF-16)") },
  { "macintosh", N_ ("Western (Mac)") },
  { "iso-8859-15", N_ ("Western (ISO)") },
  { "cp850", N_ ("Western (DOS)") },
  { "windows-1250", N_ ("Central European") },
  { "windows-1257", N_ ("Baltic") },
  { "windows-1251", N_ ("Cyrillic") },
  { "windows-1253", N_ ("Greek") },
  { "windows-1254", N_ ("Turkish") },
  { "windows-1255", N_ ("Hebrew") },
  { "windows-1256", N_ ("Arabic") },
  { "windows-1258", N_ ("Vietnamese") },
  { "cp874", N_ ("Thai") },
  { "cp932", N_ ("Japanese") },
  { "gb18030", N_ ("Simplified Chinese") },
  { "big5", N_ ("Traditional Chinese") },
  { "cp949", N_ ("Korean") },
};

static void
show_sheets (CsReadingForm *self, const CsReading *reading)
{
  const char *const *sheets = reading ? (const char *const *) reading->sheets : NULL;

  if (sheets && !(self->sheets && g_strv_equal (sheets, (const char *const *) self->sheets))) {
    g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

    g_strfreev (self->sheets);
    self->sheets = g_strdupv (reading->sheets);
    for (int i = 0; sheets[i]; i++)
      gtk_string_list_take (names, cs_text_excerpt (sheets[i]));
    gtk_drop_down_set_model (self->menus[SHEET], G_LIST_MODEL (names));
  }
  if (sheets)
    gtk_drop_down_set_selected (self->menus[SHEET], reading->sheet);
  gtk_widget_set_visible (GTK_WIDGET (self->menus[SHEET]), sheets != NULL);
}

void
cs_reading_form_show (CsReadingForm *self, const CsImport *import, const CsReading *reading)
{
  CsTableFormat format = reading ? reading->format : CS_TABLE_TEXT;
  const char *delimiter = memchr (delimiters, import->delimiter, sizeof delimiters);
  guint encoding = G_N_ELEMENTS (encodings) - 1;

  while (encoding > 0 && g_strcmp0 (encodings[encoding].name, import->encoding) != 0)
    encoding--;
  self->showing = TRUE;
  show_sheets (self, reading);
  gtk_drop_down_set_selected (self->menus[ENCODING], encoding);
  gtk_drop_down_set_selected (self->menus[DELIMITER], delimiter ? delimiter - delimiters : 0);
  gtk_drop_down_set_selected (self->menus[HEADER], import->header);
  gtk_spin_button_set_value (self->first_line, reading ? reading->first_line : import->first_line);
  gtk_check_button_set_active (self->counts, !import->no_counts);
  gtk_widget_set_visible (GTK_WIDGET (self->menus[ENCODING]), format != CS_TABLE_WORKBOOK);
  gtk_widget_set_visible (GTK_WIDGET (self->menus[DELIMITER]), format == CS_TABLE_TEXT);
  gtk_widget_set_visible (GTK_WIDGET (self->menus[HEADER]), format != CS_TABLE_ARFF);
  gtk_widget_set_visible (GTK_WIDGET (self->first_line), format != CS_TABLE_ARFF);
  self->showing = FALSE;
  self->edited = 0;
}

void
cs_reading_form_apply (CsReadingForm *self, CsImport *import)
{
  if (self->edited & 1 << ENCODING) {
    g_free (import->encoding);
    import->encoding =
        g_strdup (encodings[gtk_drop_down_get_selected (self->menus[ENCODING])].name);
  }
  if (self->edited & 1 << DELIMITER)
    import->delimiter = delimiters[gtk_drop_down_get_selected (self->menus[DELIMITER])];
  if (self->edited & 1 << HEADER)
    import->header = gtk_drop_down_get_selected (self->menus[HEADER]);
  if (self->edited & 1 << N_MENUS)
    import->first_line = gtk_spin_button_get_value_as_int (self->first_line);
  if (self->edited & 1 << SHEET) {
    g_free (import->sheet);
    import->sheet = g_strdup (self->sheets[gtk_drop_down_get_selected (self->menus[SHEET])]);
    import->first_line = 0;
    import->header = CS_HEADER_GUESS;
  }
  import->no_counts = !gtk_check_button_get_active (self->counts);
}

static void
on_edited (CsReadingForm *self, const GParamSpec *pspec, gconstpointer control)
{
  if (self->showing)
    return;
  for (int menu = 0; menu < N_MENUS; menu++)
    self->edited |= (control == self->menus[menu]) << menu;
  self->edited |= (control == self->first_line) << N_MENUS;
  g_signal_emit (self, edited_signal, 0);
}

static gboolean
write_first_line (GtkSpinButton *button)
{
  if (gtk_spin_button_get_value_as_int (button) > 0)
    return FALSE;
  gtk_editable_set_text (GTK_EDITABLE (button), _ ("Auto"));
  return TRUE;
}

static int
read_first_line (GtkSpinButton *button, double *value)
{
  *value = 0;
  return g_str_equal (gtk_editable_get_text (GTK_EDITABLE (button)), _ ("Auto"));
}

static void
cs_reading_form_finalize (GObject *object)
{
  g_strfreev (CS_READING_FORM (object)->sheets);
  G_OBJECT_CLASS (cs_reading_form_parent_class)->finalize (object);
}

static void
cs_reading_form_class_init (CsReadingFormClass *class)
{
  static const char *const ids[N_MENUS] = { "sheet", "encoding", "delimiter", "header" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_reading_form_finalize;
  edited_signal = g_signal_new ("edited", CS_TYPE_READING_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/data/reading-form.ui");
  for (int menu = 0; menu < N_MENUS; menu++)
    gtk_widget_class_bind_template_child_full (widget_class, ids[menu], FALSE,
                                               G_STRUCT_OFFSET (CsReadingForm, menus) +
                                                   menu * (gssize) sizeof (gpointer));
  gtk_widget_class_bind_template_child (widget_class, CsReadingForm, first_line);
  gtk_widget_class_bind_template_child (widget_class, CsReadingForm, counts);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, write_first_line);
  gtk_widget_class_bind_template_callback (widget_class, read_first_line);
}

static void
cs_reading_form_init (CsReadingForm *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  self->showing = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    gtk_string_list_append (labels, _ (encodings[i].label));
  gtk_drop_down_set_model (self->menus[ENCODING], G_LIST_MODEL (labels));
}
