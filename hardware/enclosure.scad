// The cases of the two pads and of the referee box, in millimetres.
// x runs to the player's right, y away from the player, and z up from the table.
// Both parts come out as they are printed, and need no supports.

/* [What to render] */
build = "nine"; // [nine, one, referee]
part = "lid"; // [lid, base]

/* [Case] */
base_height = 46;
wall = 1.6; // a keystone socket's latch grips about this much
lid = 2.4; // snap-in buttons grip 2 to 4 mm
ring_radius = 39;

/* [Holes] */
// Added to each round hole, since printers make them tight
play = 0.3;
centre_hole = 30;
ring_hole = 24;
light_hole = 5;
keystone_hole = [14.8, 19.4];
usb_hole = [13, 9];
// For M2 self-tapping screws
pilot = 1.7;

/* [Hidden] */
include <source/marks.scad>
$fn = 48;
post = 7;
standoff = 4;
strip_pitch = 1000 / 60;
pico = [21, 51, 1];
pico_holes = [11.4, 47];

nine = build == "nine";
referee = build == "referee";
mark_radius = ring_radius + ring_hole / 2 + 7.5;
size = nine ? [2 * mark_radius + 11, 2 * mark_radius + 27]
    : referee ? [4 * ring_hole + 44, 2 * ring_hole + 36]
    : [84, centre_hole + 66];
back = size.y / 2;
centre = [0, nine ? -8 : -back + centre_hole / 2 + 9];
light_y = back - (nine ? 10 : 16);
pico_at = [0, back - wall - 0.5 - pico.y / 2, wall + standoff];
usb_z = pico_at.z + pico.z + 1.3;
socket_z = 25;
socket_y = back - 28;
socket_sides = referee ? [1] : [-1, 1];

function toward(button, radius) = centre + radius * [sin(45 * (button - 1)), cos(45 * (button - 1))];

// Each hole in the lid is [kind, name, position, diameter].
pad_holes = [
    ["button", "0", centre, centre_hole],
    if (nine) for (button = [1:8]) ["button", str(button), toward(button, ring_radius), ring_hole],
    for (light = [0:light_count - 1])
        ["light", "", [(light - (light_count - 1) / 2) * strip_pitch, light_y], light_hole],
    ["piezo", "", nine ? [size.x / 2 - 17, back - 11] : [0, back - 34], 3],
];
referee_holes = [
    for (at = [0:3])
        ["button", ["undo", "wrong", "right", "next"][at],
         [(at - 1.5) * (ring_hole + 8), -back + ring_hole / 2 + 10], ring_hole],
    ["button", "off", [-1.5 * (ring_hole + 8), back - ring_hole / 2 - 10], ring_hole],
    ["lamp", "ready", [0, back - 22], light_hole],
];
screws = [for (x = [-1, 1], y = [-1, 1]) [x * (size.x - post) / 2 - x, y * (size.y - post) / 2 - y]];
holes = [each referee ? referee_holes : pad_holes, for (at = screws) ["screw", "", at, 2]];

// The drilling templates and the pictures are drawn from this line.
echo([size, base_height, wall, lid, holes, referee ? [] : pico_at,
      [for (side = socket_sides) [side * size.x / 2, socket_y, socket_z]], keystone_hole,
      usb_hole]);

module outline() offset(4) square(size - [8, 8], center = true);

module lid_plan() difference() {
    outline();
    for (hole = holes) translate(hole[2]) circle(d = hole[3] + play);
}

module lid_part() difference() {
    linear_extrude(lid) lid_plan();
    if (nine) translate([0, 0, lid - 0.6]) linear_extrude(1)
        for (button = [1:8]) translate(toward(button, mark_radius)) scale(4) polygon(marks[button - 1]);
}

module base_part() difference() {
    union() {
        linear_extrude(wall) outline();
        linear_extrude(base_height) difference() {
            outline();
            difference() {
                offset(-wall) outline();
                // Reaching into the corner leaves no sliver behind the post.
                for (at = screws) hull() for (out = [0, post])
                    translate(at + out * [sign(at.x), sign(at.y)]) circle(d = post, $fn = 16);
            }
            for (at = screws) translate(at) circle(d = pilot, $fn = 12);
        }
        if (!referee) linear_extrude(pico_at.z) for (x = [-1, 1], y = [-1, 1])
            translate([x * pico_holes.x / 2, pico_at.y + y * pico_holes.y / 2])
                difference() { circle(d = 4.4, $fn = 16); circle(d = pilot, $fn = 12); }
    }
    translate([0, back, usb_z]) cube([usb_hole.x, 2 * wall + 0.2, usb_hole.y], center = true);
    for (side = socket_sides) translate([side * size.x / 2, socket_y, socket_z])
        cube([2 * wall + 0.2, keystone_hole.x, keystone_hole.y], center = true);
}

if (part == "lid") translate([0, 0, lid]) rotate([0, 180, 0]) lid_part();
else base_part();
