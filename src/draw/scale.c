#include "draw/scale.h"

#include <math.h>

#define SLACK 1e-9

static double
warp (const CsScale *scale, double value)
{
  return scale->log ? log10 (value) : value;
}

double
cs_scale_place (const CsScale *scale, double value)
{
  double low = warp (scale, scale->min);
  double share = (warp (scale, value) - low) / (warp (scale, scale->max) - low);

  /* Cairo's coordinates overflow far outside the picture. */
  return scale->from + CLAMP (share, -100, 100) * (scale->to - scale->from);
}

double
cs_scale_value (const CsScale *scale, double place)
{
  double low = warp (scale, scale->min);
  double share = (place - scale->from) / (scale->to - scale->from);
  double warped = low + share * (warp (scale, scale->max) - low);

  return scale->log ? pow (10, warped) : warped;
}

static double
round_step (double least)
{
  double power = pow (10, floor (log10 (least)));
  double digit = least / power;

  return power * (digit <= 1 + SLACK ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static void G_GNUC_PRINTF (3, 4) add_tick (CsTicks *ticks, double value, const char *format, ...)
{
  g_autoptr (GString) label = g_string_new (NULL);
  va_list args;

  if (ticks->n == CS_MAX_TICKS)
    return;
  va_start (args, format);
  g_string_vprintf (label, format, args);
  va_end (args);
  g_string_replace (label, "-", "−", 0);
  g_strlcpy (ticks->labels[ticks->n], label->str, sizeof ticks->labels[0]);
  ticks->values[ticks->n++] = value;
}

static void
add_linear_ticks (CsTicks *ticks, const CsScale *scale, double room, gboolean integer)
{
  double step = round_step (MAX ((scale->max - scale->min) / room, integer ? 1 : 0));
  double first = ceil (scale->min / step - SLACK);
  int decimals = MAX (0, (int) -floor (log10 (step) + SLACK));
  gboolean plain = decimals <= 7 && MAX (fabs (scale->min), fabs (scale->max)) < 1e10;

  for (int i = 0; i < CS_MAX_TICKS && (first + i) * step <= scale->max + step * SLACK; i++) {
    double value = (first + i) * step + 0.0;

    if (plain)
      add_tick (ticks, value, "%'.*f", decimals, value);
    else
      add_tick (ticks, value, "%.12g", value);
  }
}

static void
add_power_tick (CsTicks *ticks, int digit, int exponent, gboolean plain)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  static const char *const factors[] = { [1] = "", [2] = "2×", [5] = "5×" };
  double value = digit * pow (10, exponent);
  int size = ABS (exponent);

  if (plain)
    add_tick (ticks, value, "%'.*f", MAX (0, -exponent), value);
  else
    add_tick (ticks, value, "%s10%s%s%s%s", factors[digit], exponent < 0 ? "⁻" : "",
              size >= 100 ? raised[size / 100] : "", size >= 10 ? raised[size / 10 % 10] : "",
              raised[size % 10]);
}

static void
add_log_ticks (CsTicks *ticks, const CsScale *scale, double room)
{
  static const int digits[] = { 1, 2, 5 };
  double low = log10 (scale->min) - SLACK;
  double high = log10 (scale->max) + SLACK;
  int stride = (int) ceil ((high - low) / room);
  int n_digits = (high - low) * 3 <= room ? 3 : 1;

  for (int exponent = (int) floor (low); exponent <= high; exponent++)
    for (int i = 0; i < n_digits && exponent % stride == 0; i++) {
      double at = exponent + log10 (digits[i]);

      if (at >= low && at <= high)
        add_power_tick (ticks, digits[i], exponent, low > -4 && high < 6);
    }
}

CsTicks
cs_scale_ticks (const CsScale *scale, double spacing, gboolean integer)
{
  double room = CLAMP (fabs (scale->to - scale->from) / spacing, 2, CS_MAX_TICKS / 2.0);
  CsTicks ticks = { 0 };

  if (scale->log && scale->max >= 4 * scale->min)
    add_log_ticks (&ticks, scale, room);
  else
    add_linear_ticks (&ticks, scale, room, integer);
  return ticks;
}
