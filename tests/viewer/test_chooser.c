// Ctrl+O, against a mock of the desktop portal on a message bus of the test's own.
#include "support/programs.h"
#include "viewer/harness.h"

#include <gio/gio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define REQUEST_PATH PORTAL_PATH "/request/test/1"
#define ODD_NAME "-it's a $(box) 100% é.obj"

static GDBusConnection *portal;
static struct {
    char sender[64], folder[PATH_MAX];
    int count;
} requests;

static void let_time_pass(int *tries) {
    REQUIRE(++*tries < 4000, "what was awaited did not happen");
    usleep(5000);
    g_main_context_iteration(NULL, FALSE);
    check_files(&app);
}

// It names no folder of services, so it can start no real portal.
static void start_bus(void) {
    static pid_t bus;
    if (bus) {
        return;
    }
    write_text("bus.conf", "<busconfig><listen>unix:path=bus</listen><policy context='default'>"
                           "<allow own='*'/><allow send_destination='*'/>"
                           "<allow receive_sender='*'/></policy></busconfig>");
    setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=bus", 1);
    bus = start_shell("exec dbus-daemon --config-file=bus.conf --print-address >address");
    struct stat status;
    for (int tries = 0; stat("address", &status) != 0 || status.st_size == 0;) {
        let_time_pass(&tries);
    }
}

static void take_request(G_GNUC_UNUSED GDBusConnection *bus, const char *sender,
                         G_GNUC_UNUSED const char *path, G_GNUC_UNUSED const char *interface,
                         G_GNUC_UNUSED const char *method, GVariant *arguments,
                         GDBusMethodInvocation *call, G_GNUC_UNUSED void *context) {
    GVariant *wishes = g_variant_get_child_value(arguments, 2);
    const char *folder = "";
    g_variant_lookup(wishes, "current_folder", "^&ay", &folder);
    snprintf(requests.folder, sizeof requests.folder, "%s", folder);
    snprintf(requests.sender, sizeof requests.sender, "%s", sender);
    requests.count++;
    g_variant_unref(wishes);
    g_dbus_method_invocation_return_value(call, g_variant_new("(o)", REQUEST_PATH));
}

static void call_bus(const char *method, GVariant *arguments) {
    g_variant_unref(g_dbus_connection_call_sync(portal, "org.freedesktop.DBus", "/",
                                                "org.freedesktop.DBus", method, arguments, NULL,
                                                G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL));
}

static void start_portal(void) {
    static const GDBusInterfaceVTable methods = {.method_call = take_request};
    portal =
        g_dbus_connection_new_for_address_sync("unix:path=bus",
                                               G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                   G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                               NULL, NULL, NULL);
    GDBusNodeInfo *node = g_dbus_node_info_new_for_xml(
        "<node><interface name='org.freedesktop.portal.FileChooser'><method name='OpenFile'>"
        "<arg type='s'/><arg type='s'/><arg type='a{sv}'/><arg type='o' direction='out'/>"
        "</method></interface></node>",
        NULL);
    g_dbus_connection_register_object(portal, PORTAL_PATH, node->interfaces[0], &methods, NULL,
                                      NULL, NULL);
    g_dbus_node_info_unref(node);
}

static void offer_portal(void) {
    start_bus();
    if (!portal) {
        start_portal();
    }
    call_bus("RequestName", g_variant_new("(su)", "org.freedesktop.portal.Desktop", 0));
}

static void withdraw_portal(void) {
    call_bus("ReleaseName", g_variant_new("(s)", "org.freedesktop.portal.Desktop"));
}

static void open_dialog(void) {
    start_on_box();
    offer_portal();
    requests.count = 0;
    press_key('o', PVY_CONTROL);
    for (int tries = 0; requests.count == 0;) {
        let_time_pass(&tries);
    }
}

static void wait_for_answer(void) {
    for (int tries = 0; app.choosing;) {
        let_time_pass(&tries);
    }
    finish_loading(&app);
}

static void respond(unsigned response, const char *uri) {
    g_dbus_connection_emit_signal(
        portal, requests.sender, REQUEST_PATH, "org.freedesktop.portal.Request", "Response",
        g_variant_new_parsed("(%u, {'uris': <[%s]>})", response, uri), NULL);
    wait_for_answer();
}

TEST(the_chosen_file_opens_and_the_window_lives_meanwhile) {
    write_text(ODD_NAME, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    open_dialog();
    char *folder = getcwd(NULL, 0);
    assert_string_equal(requests.folder, folder);
    type('g');
    assert_true(app.switches[SHOW_GRID]);
    press_key('o', PVY_CONTROL);
    assert_contains(app.notice, "already open");
    char uri[PATH_MAX];
    snprintf(uri, sizeof uri, "file://%s/-it's%%20a%%20$(box)%%20100%%25%%20%%C3%%A9.obj", folder);
    free(folder);
    respond(0, uri);
    assert_string_equal(playlist_name(&app.files).text, ODD_NAME);
    assert_int_equal(app.shown->model.drawn.counts[TRIANGLES], 1);
}

TEST(cancelling_changes_nothing) {
    open_dialog();
    respond(1, "file:///other.obj");
    assert_string_equal(playlist_path(&app.files), "box.obj");
    assert_string_equal(app.notice, "");
}

TEST(what_is_no_local_file_is_refused) {
    open_dialog();
    respond(0, "trash:///box.obj");
    assert_contains(app.notice, "Only files on this computer");
}

TEST(a_portal_that_stops_or_is_missing_is_reported) {
    open_dialog();
    withdraw_portal();
    wait_for_answer();
    assert_contains(app.notice, "stopped without an answer");
    press_key('o', PVY_CONTROL);
    wait_for_answer();
    assert_contains(app.notice, "no file chooser");
}

RUN_TESTS(CASE(the_chosen_file_opens_and_the_window_lives_meanwhile),
          CASE(cancelling_changes_nothing), CASE(what_is_no_local_file_is_refused),
          CASE(a_portal_that_stops_or_is_missing_is_reported))
