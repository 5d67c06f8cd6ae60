// The controller in an SDL2 window. Left orbits, right pans, the wheel zooms, and any key fits.
#include "coil.h"

#include <SDL.h>

static void pass_on(pvy_controller *controller, const SDL_Event *raw) {
    static pvy_vec2 pointer;
    double time = raw->common.timestamp / 1000.0;
    if (raw->type == SDL_MOUSEMOTION) {
        pointer = pvy_xy(raw->motion.x, raw->motion.y);
        pvy_controller_event(controller, pvy_make_event(PVY_EVENT_MOVE, time, pointer));
    } else if (raw->type == SDL_MOUSEBUTTONDOWN || raw->type == SDL_MOUSEBUTTONUP) {
        pvy_event event =
            pvy_make_event(raw->button.state ? PVY_EVENT_PRESS : PVY_EVENT_RELEASE, time, pointer);
        // SDL numbers its first three buttons as pivotry does.
        event.source = raw->button.button <= 3 ? (pvy_source)raw->button.button : PVY_SOURCE_NONE;
        pvy_controller_event(controller, event);
    } else if (raw->type == SDL_MOUSEWHEEL) {
        pvy_event event = pvy_make_event(PVY_EVENT_WHEEL, time, pointer);
        event.delta.y = (double)raw->wheel.preciseY;
        pvy_controller_event(controller, event);
    } else if (raw->type == SDL_KEYDOWN) {
        pvy_controller_fit(controller, time, 0.3);
    } else if (raw->type == SDL_WINDOWEVENT && raw->window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        pvy_controller_set_viewport(controller, time, raw->window.data1, raw->window.data2);
    }
}

static void draw(SDL_Renderer *renderer, const pvy_camera *camera, float points[COIL_POINTS][3]) {
    SDL_SetRenderDrawColor(renderer, 38, 41, 46, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 255, 184, 72, 255);
    pvy_vec2 from = {0, 0};
    for (int i = 0, in_front = 0; i < COIL_POINTS; i++) {
        pvy_vec3 point = {(double)points[i][0], (double)points[i][1], (double)points[i][2]};
        pvy_vec2 to = from;
        in_front = pvy_project(camera, point, &to) == PVY_OK ? in_front + 1 : 0;
        if (in_front > 1) {
            SDL_RenderDrawLineF(renderer, (float)from.x, (float)from.y, (float)to.x, (float)to.y);
        }
        from = to;
    }
    SDL_RenderPresent(renderer);
}

int main(void) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(800, 600, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    static float points[COIL_POINTS][3];
    pvy_point_set coil = make_coil(points);
    pvy_controller controller;
    start_on_coil(&controller, &coil, points, PVY_FIT_TIGHT);
    pvy_controller_set_viewport(&controller, 0, 800, 600);
    for (SDL_Event raw = {0}; raw.type != SDL_QUIT;) {
        bool moving = pvy_controller_update(&controller, SDL_GetTicks() / 1000.0);
        draw(renderer, pvy_controller_camera(&controller), points);
        // At rest, sleep until something happens.
        for (int got = moving ? SDL_PollEvent(&raw) : SDL_WaitEvent(&raw);
             got && raw.type != SDL_QUIT; got = SDL_PollEvent(&raw)) {
            pass_on(&controller, &raw);
        }
    }
    SDL_Quit();
    return 0;
}
