// The editor's four cameras. Every use of pivotry's controller is in views.c.
#ifndef EDITOR_VIEWS_H
#define EDITOR_VIEWS_H

#include "scene.h"

// Row by row. The first three are 2D, and share one scale.
enum { TOP_VIEW, FRONT_VIEW, SIDE_VIEW, FREE_VIEW, VIEW_COUNT };

// The controllers keep pointers into this struct, so do not move it after start_editor.
typedef struct editor {
    scene yard;
    pvy_controller views[VIEW_COUNT];
    int active; // The view under the pointer, or that a drag began in.
    int leader; // The 2D view whose scale the others take, or FREE_VIEW for none.
    bool following;
} editor;

void start_editor(editor *app, double time, pvy_vec2 view_size);
void resize_views(editor *app, double time, pvy_vec2 view_size);

// For the active view, in its own pixels. A click selects.
void send_event(editor *app, pvy_event event);
void zoom_to_rectangle(editor *app, double time, pvy_vec2 corner, pvy_vec2 opposite);

// In all the views. With nothing selected, zoom_to_selection shows everything.
void zoom_to_selection(editor *app, double time);
void toggle_following(editor *app, double time);

// In the free view.
void switch_projection(editor *app, double time);
void orbit_by(editor *app, double time, pvy_vec2 degrees);

// Advances the scene and the cameras, before a frame.
void update_editor(editor *app, double time);

#endif
