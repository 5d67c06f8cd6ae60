// The directional albedos of the specular and the sheen lobe, by numerical integration over the
// half vector. The normal is +Z, and the view lies in the XZ plane.
#include "render/tables/tables.h"

enum { POLAR_STEPS = 256, AZIMUTH_STEPS = 16 };

// Smith's height-correlated term, with the denominator 4 n.l n.v in it.
static double ggx_visibility(double n_dot_v, double n_dot_l, double alpha) {
    double squared = alpha * alpha;
    return 0.5 / (n_dot_l * sqrt(n_dot_v * n_dot_v * (1 - squared) + squared) +
                  n_dot_v * sqrt(n_dot_l * n_dot_l * (1 - squared) + squared));
}

// Neubelt and Pettineo (2013), which KHR_materials_sheen gives as the simpler of two.
static double sheen_visibility(double n_dot_v, double n_dot_l, double alpha) {
    (void)alpha;
    return 0.25 / (n_dot_l + n_dot_v - n_dot_l * n_dot_v);
}

// The next two give the squared sine of the half vector's angle, for a fraction of D(h) n.h.
static double ggx_quantile(double fraction, double alpha) {
    return alpha * alpha * fraction / (1 + (alpha * alpha - 1) * fraction);
}

// The "Charlie" distribution of Estevez and Kulla (2017).
static double sheen_quantile(double fraction, double alpha) {
    return pow(fraction, 2 * alpha / (2 * alpha + 1));
}

// The albedo in two parts, which Schlick's Fresnel term weights by F0 and by F90.
static pvy_vec2 integrate(double n_dot_v, double alpha, double (*quantile)(double, double),
                          double (*visibility)(double, double, double)) {
    pvy_vec2 sum = {0, 0};
    for (int polar = 0; polar < POLAR_STEPS; polar++) {
        // The steps crowd toward the lobe's tail.
        double rest = (polar + 0.5) / POLAR_STEPS;
        double squared_sine = quantile(1 - rest * rest, alpha);
        double n_dot_h = sqrt(1 - squared_sine);
        for (int step = 0; step < AZIMUTH_STEPS; step++) {
            double v_dot_h = n_dot_v * n_dot_h + sqrt((1 - n_dot_v * n_dot_v) * squared_sine) *
                                                     cos(PVY_PI * (step + 0.5) / AZIMUTH_STEPS);
            double n_dot_l = 2 * v_dot_h * n_dot_h - n_dot_v;
            if (n_dot_l > 0) {
                double weight = visibility(n_dot_v, n_dot_l, alpha) * 4 * n_dot_l * v_dot_h /
                                n_dot_h * 2 * rest / (POLAR_STEPS * AZIMUTH_STEPS);
                double grazing = pow(1 - v_dot_h, 5);
                sum = pvy_xy(sum.x + weight * (1 - grazing), sum.y + weight * grazing);
            }
        }
    }
    double excess = fmax(sum.x + sum.y, 1);
    return pvy_xy(sum.x / excess, sum.y / excess);
}

linear_color integrate_lobes(double n_dot_v, double roughness) {
    n_dot_v = fmax(n_dot_v, 0.005);
    double alpha = roughness * roughness;
    pvy_vec2 specular = integrate(n_dot_v, alpha, ggx_quantile, ggx_visibility);
    pvy_vec2 sheen = integrate(n_dot_v, fmax(alpha, 0.005), sheen_quantile, sheen_visibility);
    return (linear_color){(float)specular.x, (float)specular.y, (float)(sheen.x + sheen.y), 0};
}
