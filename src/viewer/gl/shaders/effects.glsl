// The passes over the whole picture. One of SHADOW, FILL_CELLS, FIND_OCCLUSION, BLUR_OCCLUSION and
// APPLY is defined. The last has OUTLINES, EYE_DOME and OCCLUSION for its parts.

layout(std140) uniform screen_block { screen_metrics screen; };
uniform sampler2DMS depths, surfaces;
uniform sampler2D blurred_cells, shadow_table;
uniform bool reversed_depth;
uniform int grid_border, sample_number;

#ifdef VERTEX
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}
#endif

#ifdef FRAGMENT
out vec4 result;

// Pixels count from the top left, as on the CPU.
ivec2 flipped(ivec2 pixel) {
    return ivec2(pixel.x, int(screen.height) - 1 - pixel.y);
}

float depth_at(ivec2 pixel) {
    float stored = texelFetch(depths, flipped(pixel), sample_number).r;
    return reversed_depth ? stored : 1.0 - stored;
}

// As model.glsl packs it.
vec4 surface_at(ivec2 pixel) {
    return (round(texelFetch(surfaces, flipped(pixel), sample_number) * 255.0) - 128.0) / 127.0;
}

surface_samples samples_at(ivec2 pixel) {
    vec4 surface = surface_at(pixel);
    return surface_samples(surface.x, surface.y, surface.z, depth_at(pixel), surface.w);
}

bool is_inside(ivec2 pixel) {
    return pixel == clamp(pixel, ivec2(0), ivec2(screen.width, screen.height) - 1);
}

// At the picture's edge, a pixel is its own neighbour.
ivec2 neighbor(ivec2 pixel, int x, int y) {
    ivec2 moved = pixel + ivec2(x, y) * int(screen.reach);
    return ivec2(is_inside(ivec2(moved.x, 0)) ? moved.x : pixel.x,
                 is_inside(ivec2(0, moved.y)) ? moved.y : pixel.y);
}

float eye_dome_at(ivec2 pixel, float depth) {
    float to_lengths = depth_to_lengths(screen, depth, screen.reach);
    float shadows = 0.0;
    for (int i = 0; i < 8; i++) {
        int place = i < 4 ? i : i + 1;
        shadows += eye_dome_shadow(depth, depth_at(neighbor(pixel, place % 3 - 1, place / 3 - 1)),
                                   to_lengths);
    }
    return eye_dome_shade(shadows);
}

float occlusion_at(ivec2 pixel, float depth) {
    vec2 place = vec2(pixel - int(screen.cell_size) / 2) / screen.cell_size + 1e-3;
    cell_quad cells;
    for (int i = 0; i < 4; i++) {
        vec4 cell = texelFetch(blurred_cells, ivec2(floor(place)) + ivec2(i % 2, i / 2) + grid_border, 0);
        cells.depths[i] = cell.x;
        cells.sharpness[i] = cell.y;
        cells.occlusion[i] = cell.z;
    }
    return upsampled_occlusion(cells, fract(place.x), fract(place.y), depth);
}

// The colour that is there is multiplied by the result's alpha, and its colour is added.
vec4 apply(ivec2 pixel) {
    surface_samples own = samples_at(pixel);
    if (own.depth <= 0.0) {
        discard;
    }
    float occludable = abs(own.mark);
    vec4 change = vec4(0, 0, 0, 1);
#ifdef OUTLINES
    float strength = outline_strength(screen, float(pixel.x) + 0.5, float(pixel.y) + 0.5, own,
                                      samples_at(neighbor(pixel, -1, 0)), samples_at(neighbor(pixel, 1, 0)),
                                      samples_at(neighbor(pixel, 0, -1)), samples_at(neighbor(pixel, 0, 1)));
    change = vec4(outline_color() * strength, 1.0 - strength);
#endif
#ifdef EYE_DOME
    change *= mix(1.0, eye_dome_at(pixel, own.depth), occludable * (1.0 - is_triangle(own)));
#endif
#ifdef OCCLUSION
    change *= 1.0 - occlusion_at(pixel, own.depth) * occludable * is_triangle(own);
#endif
    return change;
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
#if defined(SHADOW)
    float alpha = shadow_alpha(screen, shadow_table, gl_FragCoord.x, screen.height - gl_FragCoord.y);
    result = vec4(0, 0, 0, shadow_transmittance(alpha));
#elif defined(FILL_CELLS)
    ivec2 pixel = (here - grid_border) * int(screen.cell_size) + int(screen.cell_size) / 2;
    surface_samples own = samples_at(pixel);
    result = vec4(is_inside(pixel) && own.mark != 0.0 && is_triangle(own) > 0.5 ? own.depth : 0.0);
#elif defined(APPLY)
    result = apply(flipped(here));
#else
    if (cell_depth(here, 0, 0) <= 0.0) {
        discard;
    }
#ifdef FIND_OCCLUSION
    result = vec4(raw_occlusion(screen, here));
#else
    cell_plane plane = plane_of(screen, here);
    result = vec4(plane.depth, depth_sharpness(plane), blurred_occlusion(here, plane), 0);
#endif
#endif
}
#endif
