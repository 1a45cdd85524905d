// A 30 by 10 m basin with the bed at z = x / 10: triangles in the west, quadrilaterals in the east.
// The .msh files here are Gmsh 4.15's output for it, from: gmsh basin.geo -2 -format msh22|msh41 [-bin] [-order 2 -save_parametric]
Point(1) = {0, 0, 0, 5}; Point(2) = {20, 0, 2, 5}; Point(3) = {30, 0, 3, 5};
Point(4) = {30, 10, 3, 5}; Point(5) = {20, 10, 2, 5}; Point(6) = {0, 10, 0, 5};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 5}; Line(5) = {5, 6}; Line(6) = {6, 1};
Line(7) = {2, 5};
Curve Loop(1) = {1, 7, 5, 6}; Plane Surface(1) = {1};
Curve Loop(2) = {2, 3, 4, -7}; Plane Surface(2) = {2};
Recombine Surface{2};
Physical Curve("open sea") = {6};
Physical Surface("water") = {1, 2};
Physical Surface("shallows") = {2};
