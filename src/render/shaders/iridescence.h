// The reflectance of a thin film over a base, by Belcour and Barla (2017), with the approximations
// that KHR_materials_iridescence allows: no polarisation, and a base with a real index.
#ifndef RENDER_SHADERS_IRIDESCENCE_H
#define RENDER_SHADERS_IRIDESCENCE_H

#include "render/shaders/common.h"

SHADER_FUNCTION float interface_f0(float ior_a, float ior_b) {
    return squared((ior_a - ior_b) / (ior_a + ior_b));
}

SHADER_FUNCTION float schlick_fresnel(float f0, float cosine) {
    return mix(f0, 1.0F, squared(squared(1 - cosine)) * (1 - cosine));
}

// One Gaussian of the paper's fit to the eye's sensitivity, in Fourier space. The frequency is in
// radians a nanometre.
SHADER_FUNCTION float sensitivity_lobe(float weight, float frequency, float damping, float path) {
    return weight * cosf(frequency * path) * expf(-damping * path * path);
}

// The colour of cos(2 pi path / wavelength) over the visible spectrum, in linear sRGB.
SHADER_FUNCTION vec3 fringe_color(float path) {
    vec3 xyz = vec3(sensitivity_lobe(0.84659F, 0.0105620F, 1.70855e-7F, path) +
                        sensitivity_lobe(0.15387F, 0.0140737F, 1.78766e-7F, path),
                    sensitivity_lobe(1.00022F, 0.0112802F, 3.67331e-7F, path),
                    sensitivity_lobe(1.00112F, 0.0138758F, 2.61035e-7F, path));
    return vec3(dot(xyz, vec3(3.2405F, -1.5371F, -0.4985F)),
                dot(xyz, vec3(-0.9693F, 1.8760F, 0.0416F)),
                dot(xyz, vec3(0.0556F, -0.2040F, 1.0572F)));
}

// Airy's sum as a Fourier series in the phase, up to its second harmonic. `thickness` is in
// nanometres, and `cosine` is that of the angle of incidence.
SHADER_FUNCTION vec3 thin_film_fresnel(vec3 base_f0, float film_ior, float thickness,
                                       float cosine) {
    film_ior = mix(1.0F, film_ior, saturate(thickness)); // No film is a film of air.
    float inner_cosine = sqrtf(max(1 - (1 - squared(cosine)) / squared(film_ior), 0.0F));
    float top = schlick_fresnel(interface_f0(film_ior, 1), cosine);
    float path = 2 * film_ior * thickness * inner_cosine;
    vec3 first = fringe_color(path);
    vec3 second = fringe_color(2 * path);
    vec3 reflectance = gray(0);
    for (int channel = 0; channel < 3; channel++) {
        float amplitude = sqrtf(min(base_f0[channel], 0.9999F));
        float base_ior = (1 + amplitude) / (1 - amplitude);
        float bottom = schlick_fresnel(interface_f0(base_ior, film_ior), inner_cosine);
        // What is left of a wave after a round trip. Reflection off a denser base inverts it.
        float echo = sqrtf(top * bottom) * (base_ior < film_ior ? 1.0F : -1.0F);
        float returned = squared(1 - top) * bottom / max(1 - top * bottom, 1e-4F);
        reflectance[channel] =
            saturate(top + returned +
                     2 * (returned - (1 - top)) * echo * (first[channel] + echo * second[channel]));
    }
    return reflectance;
}

#endif
