#include "cgal.h"

#include <CGAL/Min_sphere_of_points_d_traits_3.h>
#include <CGAL/Min_sphere_of_spheres_d.h>
#include <CGAL/Simple_cartesian.h>
#include <chrono>

double cgal_smallest_sphere(const float *coordinates, size_t count, double *seconds) {
    using kernel = CGAL::Simple_cartesian<double>;
    std::vector<kernel::Point_3> points;
    points.reserve(count);
    for (size_t i = 0; i < 3 * count; i += 3) {
        points.emplace_back(coordinates[i], coordinates[i + 1], coordinates[i + 2]);
    }
    CGAL::Min_sphere_of_spheres_d<CGAL::Min_sphere_of_points_d_traits_3<kernel, double>> sphere(
        points.begin(), points.end());
    const auto start = std::chrono::steady_clock::now();
    const double radius = sphere.radius();
    *seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return radius;
}
