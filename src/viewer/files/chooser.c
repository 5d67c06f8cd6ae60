#include "viewer/files/chooser.h"

#include <gio/gio.h>
#include <pthread.h>

#define PORTAL "org.freedesktop.portal.Desktop"

enum { RESPONSE_CHOSEN = 0 };

// It is reference counted: the thread holds one reference, and the caller the other.
struct chooser {
    char *folder; // Or null.
    wake_function *wake;
    chooser_answer answer;
    bool ended;           // For the thread alone.
    atomic_bool answered; // The thread no longer touches the answer.
};

static void add_uri(chooser_answer *answer, const char *uri) {
    char *path = g_filename_from_uri(uri, NULL, NULL);
    if (!path) {
        answer->problem = "Only files on this computer can be opened";
    } else if (!text_list_add(&answer->paths, span_of(path))) {
        answer->problem = "There is no memory for the chosen files";
    }
    g_free(path);
}

// Any response but the first kind is taken as cancelling: GTK reports a closed dialog as a failure.
static void take_response(G_GNUC_UNUSED GDBusConnection *bus, G_GNUC_UNUSED const char *sender,
                          G_GNUC_UNUSED const char *request, G_GNUC_UNUSED const char *interface,
                          G_GNUC_UNUSED const char *signal, GVariant *arguments, void *context) {
    chooser *dialog = context;
    guint32 response = 0;
    GVariant *results = NULL;
    const char **uris = NULL;
    if (dialog->ended || !g_variant_is_of_type(arguments, (const GVariantType *)"(ua{sv})")) {
        return;
    }
    g_variant_get(arguments, "(u@a{sv})", &response, &results);
    if (response == RESPONSE_CHOSEN && g_variant_lookup(results, "uris", "^a&s", &uris)) {
        for (const char **uri = uris; *uri; uri++) {
            add_uri(&dialog->answer, *uri);
        }
    }
    g_free(uris);
    g_variant_unref(results);
    dialog->ended = true;
}

static void note_portal_gone(G_GNUC_UNUSED GDBusConnection *bus, G_GNUC_UNUSED const char *name,
                             void *context) {
    chooser *dialog = context;
    if (!dialog->ended) {
        dialog->answer.problem = "The file chooser stopped without an answer";
        dialog->ended = true;
    }
}

static bool request_dialog(GDBusConnection *bus, const char *folder) {
    GVariantDict wishes;
    g_variant_dict_init(&wishes, NULL);
    g_variant_dict_insert(&wishes, "multiple", "b", TRUE);
    if (folder) {
        g_variant_dict_insert(&wishes, "current_folder", "^ay", folder);
    }
    GVariant *reply = g_dbus_connection_call_sync(
        bus, PORTAL, "/org/freedesktop/portal/desktop", "org.freedesktop.portal.FileChooser",
        "OpenFile", g_variant_new("(ss@a{sv})", "", "Open models", g_variant_dict_end(&wishes)),
        NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
    if (reply) {
        g_variant_unref(reply);
    }
    return reply != NULL;
}

// The portal sends a response to the asker alone, and one dialog is open at a time, so any response
// is this one's. False if there is no portal.
static bool ask_portal(chooser *dialog, GDBusConnection *bus, GMainContext *events) {
    guint responses = g_dbus_connection_signal_subscribe(
        bus, PORTAL, "org.freedesktop.portal.Request", "Response", NULL, NULL,
        G_DBUS_SIGNAL_FLAGS_NONE, take_response, dialog, NULL);
    bool asked = request_dialog(bus, dialog->folder);
    if (asked) {
        guint presence = g_bus_watch_name_on_connection(bus, PORTAL, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                                        NULL, note_portal_gone, dialog, NULL);
        while (!dialog->ended) {
            g_main_context_iteration(events, TRUE);
        }
        g_bus_unwatch_name(presence);
    }
    g_dbus_connection_signal_unsubscribe(bus, responses);
    return asked;
}

static void *work(void *argument) {
    chooser *dialog = argument;
    GMainContext *events = g_main_context_new();
    g_main_context_push_thread_default(events);
    GDBusConnection *bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    if (bus) {
        g_dbus_connection_set_exit_on_close(bus, FALSE);
    }
    if (!bus || !ask_portal(dialog, bus, events)) {
        dialog->answer.problem = "This desktop has no file chooser. Drop a file here instead";
    }
    dialog->answered = true;
    dialog->wake();
    while (g_main_context_iteration(events, FALSE)) { // What is still queued holds references.
    }
    if (bus) {
        g_object_unref(bus);
    }
    g_main_context_pop_thread_default(events);
    g_main_context_unref(events);
    chooser_free(dialog);
    return NULL;
}

chooser *chooser_open(const char *shown_path, wake_function *wake) {
    chooser *dialog = g_atomic_rc_box_alloc0(sizeof *dialog);
    dialog->wake = wake;
    if (shown_path) {
        char *absolute = g_canonicalize_filename(shown_path, NULL);
        dialog->folder = g_path_get_dirname(absolute);
        g_free(absolute);
    }
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, g_atomic_rc_box_acquire(dialog)) != 0) {
        g_atomic_rc_box_release(dialog);
        chooser_free(dialog);
        return NULL;
    }
    pthread_detach(thread);
    return dialog;
}

const chooser_answer *chooser_get_answer(const chooser *dialog) {
    return dialog->answered ? &dialog->answer : NULL;
}

static void clear(void *argument) {
    chooser *dialog = argument;
    text_list_free(&dialog->answer.paths);
    g_free(dialog->folder);
}

void chooser_free(chooser *dialog) {
    if (dialog) {
        g_atomic_rc_box_release_full(dialog, clear);
    }
}
