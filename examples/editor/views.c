#include "views.h"

static const double move_seconds = 0.4;

static bool pick_depth(void *context, const pvy_camera *camera, pvy_vec2 pixel, double *depth) {
    return pick_block(context, camera, pixel, depth) != NO_BLOCK;
}

static void start_view(editor *app, int view, pvy_vec2 size) {
    static const pvy_vec2 degrees[VIEW_COUNT] = {{0, 90}, {0, 0}, {90, 0}, {30, 25}};
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, size.x, size.y);
    pvy_set_view(&camera, pvy_radians(degrees[view].x), pvy_radians(degrees[view].y));
    pvy_controller_options options = pvy_default_controller_options();
    options.pick = pick_depth;
    options.pick_context = &app->yard;
    options.drag_threshold = 4;
    options.adaptive_near = true;
    options.fit.margin = 0.06;
    if (view != FREE_VIEW) {
        pvy_set_orthographic(&camera, 1);
        options.bindings = pvy_preset_bindings(PVY_PRESET_2D);
    }
    const pvy_box grid = {{-GRID_REACH, 0, -GRID_REACH}, {GRID_REACH, 0, GRID_REACH}};
    pvy_controller_init(&app->views[view], &camera, &options);
    pvy_controller_set_box(&app->views[view], app->yard.bounds);
    pvy_controller_set_scene_box(&app->views[view], &grid);
}

// Each view is fitted, and then the 2D views zoom out to the coarsest scale among them.
static void fit_views(editor *app, double time, double duration) {
    double coarsest = 0;
    for (int view = 0; view < VIEW_COUNT; view++) {
        pvy_controller_fit(&app->views[view], time, duration);
        pvy_camera fitted = pvy_controller_destination(&app->views[view]);
        coarsest = fmax(coarsest, view == FREE_VIEW ? 0 : pvy_pixel_size(&fitted, fitted.distance));
    }
    for (int view = 0; view < FREE_VIEW; view++) {
        pvy_controller_set_pixel_size(&app->views[view], time, coarsest, duration);
    }
    app->leader = FREE_VIEW;
}

void start_editor(editor *app, double time, pvy_vec2 view_size) {
    *app = (editor){.yard = make_scene()};
    for (int view = 0; view < VIEW_COUNT; view++) {
        start_view(app, view, view_size);
    }
    fit_views(app, time, 0);
}

// The 2D view with the coarsest scale is still fitted, so a resize may change its scale.
void resize_views(editor *app, double time, pvy_vec2 view_size) {
    for (int view = 0; view < VIEW_COUNT; view++) {
        pvy_controller_set_viewport(&app->views[view], time, view_size.x, view_size.y);
        if (view != FREE_VIEW && pvy_controller_is_fitted(&app->views[view])) {
            app->leader = view;
        }
    }
}

static void give_selection(editor *app) {
    int selected = app->yard.selected;
    for (pvy_controller *view = app->views; view < app->views + VIEW_COUNT; view++) {
        if (selected == NO_BLOCK) {
            pvy_controller_clear_focus(view);
        } else {
            pvy_controller_set_focus_box(view, app->yard.blocks[selected].box);
        }
    }
}

void send_event(editor *app, pvy_event event) {
    pvy_controller *view = &app->views[app->active];
    bool used = pvy_controller_event(view, event) == PVY_OK;
    pvy_vec2 pixel;
    double depth = 0;
    if (pvy_controller_click(view, &pixel) == PVY_LEFT_BUTTON) {
        app->yard.selected = pick_block(&app->yard, pvy_controller_camera(view), pixel, &depth);
        give_selection(app);
    }
    bool zooms =
        event.kind == PVY_EVENT_WHEEL || pvy_controller_action(view, NULL) == PVY_ACTION_ZOOM;
    app->leader = used && zooms && app->active != FREE_VIEW ? app->active : app->leader;
}

void zoom_to_rectangle(editor *app, double time, pvy_vec2 corner, pvy_vec2 opposite) {
    pvy_controller_zoom_to_rectangle(&app->views[app->active], time, corner, opposite,
                                     move_seconds);
    app->leader = app->active != FREE_VIEW ? app->active : app->leader;
}

void zoom_to_selection(editor *app, double time) {
    fit_views(app, time, move_seconds);
}

void toggle_following(editor *app, double time) {
    app->following = !app->following;
    for (int view = 0; view < VIEW_COUNT; view++) {
        pvy_controller_stop_following(&app->views[view]);
    }
    if (app->following) {
        app->yard.selected = CART;
        give_selection(app);
        fit_views(app, time, move_seconds);
        for (int view = 0; view < VIEW_COUNT; view++) {
            pvy_camera fitted = pvy_controller_destination(&app->views[view]);
            double pixel_size = 3 * pvy_pixel_size(&fitted, fitted.distance);
            pvy_controller_set_pixel_size(&app->views[view], time, pixel_size, move_seconds);
            pvy_controller_follow(&app->views[view], pvy_box_center(app->yard.blocks[CART].box),
                                  NULL);
        }
    }
}

void switch_projection(editor *app, double time) {
    pvy_controller *view = &app->views[FREE_VIEW];
    bool perspective = pvy_controller_destination(view).lens.projection == PVY_PERSPECTIVE;
    pvy_controller_animate_projection(view, time, perspective ? PVY_ORTHOGRAPHIC : PVY_PERSPECTIVE,
                                      move_seconds);
}

void orbit_by(editor *app, double time, pvy_vec2 degrees) {
    pvy_move turn = pvy_no_move();
    turn.orbit = pvy_xy(pvy_radians(degrees.x), pvy_radians(degrees.y));
    pvy_controller_move_by(&app->views[FREE_VIEW], time, &turn, move_seconds);
}

void update_editor(editor *app, double time) {
    drive_cart(&app->yard, time);
    if (app->yard.selected == CART) {
        give_selection(app);
    }
    for (pvy_controller *view = app->views; view < app->views + VIEW_COUNT; view++) {
        if (app->following) {
            pvy_controller_follow(view, pvy_box_center(app->yard.blocks[CART].box), NULL);
        }
        pvy_controller_update(view, time);
    }
    const pvy_camera *leading = pvy_controller_camera(&app->views[app->leader]);
    for (int view = 0; view < FREE_VIEW && app->leader != FREE_VIEW; view++) {
        pvy_controller_set_pixel_size(&app->views[view], time,
                                      pvy_pixel_size(leading, leading->distance), 0);
    }
}
