/* From the move of a slider to the end of the first frame that shows its result. */
#include "app/lessons/lessons-page.h"
#include "app/lessons/panel.h"
#include "bench.h"
#include "window/driver/driver.h"

#define N_MOVES 41
#define FRAME_MS (1000 / 60.0)

typedef struct {
  gboolean changed;
  gboolean painted;
} Watch;

static void
on_changed (Watch *watch)
{
  watch->changed = TRUE;
}

static void
on_painted (Watch *watch)
{
  watch->painted = watch->changed;
}

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static GtkRange *
scale_in (gpointer root, const char *id)
{
  return driver_find_type (driver_find_id (root, id), GTK_TYPE_SCALE);
}

/* The scale goes to and fro between the stop `first` and the next. */
static void
time_slider (CsWindow *window, const char *name, GtkRange *scale, int first)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  CsLabView *lab = cs_window_get_lab (window);
  double times[N_MOVES];
  Watch watch;

  if (!bench_wants (name))
    return;
  g_signal_connect_swapped (lab, "changed", G_CALLBACK (on_changed), &watch);
  g_signal_connect_data (clock, "after-paint", G_CALLBACK (on_painted), &watch, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_range_set_value (scale, first + 1);
  for (int i = 0; i < N_MOVES; i++) {
    /* Moves arrive at any point of a frame. */
    driver_wait (40 + i % 17);
    watch = (Watch){ 0 };

    double start = bench_now ();
    gtk_range_set_value (scale, first + i % 2);
    while (!watch.painted)
      g_main_context_iteration (NULL, TRUE);
    times[i] = 1000 * (bench_now () - start);
  }
  g_signal_handlers_disconnect_by_data (lab, &watch);
  g_signal_handlers_disconnect_by_data (clock, &watch);

  qsort (times, N_MOVES, sizeof *times, compare);
  bench_report (name, "median %.1f ms (%.1f frames at 60 Hz; target 2), nine in ten within %.1f ms",
                times[N_MOVES / 2], times[N_MOVES / 2] / FRAME_MS, times[N_MOVES * 9 / 10]);
}

int
main (int argc, char **argv)
{
  bench_init (&argc, &argv);
  driver_init (&argc, &argv);

  CsWindow *window = driver_open_window ();
  CsLabView *lab = cs_window_get_lab (window);
  driver_do (window, "win.lab");
  time_slider (window, "lab: q, 3 variables, infinite data", scale_in (lab, "q"), 80);
  driver_do (lab, "lab.preset::theorem-11");
  gtk_range_set_value (scale_in (lab, "size"), 3);
  time_slider (window, "lab: q, 6 variables, infinite data", scale_in (lab, "q"), 80);
  time_slider (window, "lab: sample size, 6 variables, 100,000 cases", scale_in (lab, "rows"), 20);

  driver_do (window, "win.lesson::coins/4");
  driver_do (window, "win.next");
  time_slider (window, "lab: a lesson's slider",
               scale_in (driver_find_type (window, CS_TYPE_LESSON_PANEL), "slider"), 16);
  driver_close_window (window);
  return 0;
}
