// The presenter's console, which also holds the Pi, the Nano and the buzzer, and a pod for each
// team's button. Millimetres.
// Modules differ between makers: measure yours and set the sizes below.

// Every part but "assembled" lies ready to print, without supports.
part = "assembled"; // [assembled, shell, base, shield, pod]
// Whose pod: 0 Blue, 1 Orange, 2 White, 3 Pink
team = 0; // [0:3]

/* [Case] */
// "full" is a Pi 3, 4 or 5
pi = "zero"; // [zero, full]
width = pi == "zero" ? 124 : 156;
front_height = 48;
slope = 14;
wall = 2.4;
corner_radius = 10;
// Between parts that must move or fit
play = 0.3;
cable_diameter = 7;
// Put the team buttons on the console instead of in pods
team_buttons = false;
lettering = true;

/* [OLED] */
// The circuit board; about [36, 34] for a 1.3 inch module
oled_board = [72, 44];
// The lit area and a millimetre all round; about [32, 17] for a 1.3 inch module
oled_window = [57, 29.5];
// From the middle of the board to the middle of the lit area
oled_offset = [0, 2];

/* [Controls] */
red_hole = 30;
dial_hole = 7;
back_hole = 12;
team_hole = 24;

/* [Inside] */
nano_board = [18, 44];
// The stripboard with the buzzer, Q1, R1 and D1
buzzer_board = [26, 20];

/* [Shield] */
// Between its roof and the panel, while it hides the card
shield_angle = 45;
// How far it is flipped back in the assembled view
shield_flip = 0; // [0:130]

/* [Hidden] */
$fn = 64;
thin = 0.01;
screw_bite = 2.6; // M3 screws cut their own thread here
screw_pass = 3.3;
post_radius = 4;
knuckle_radius = 4;
lug_width = 7;

// The panel's coordinates: x from its middle, y up the slope from its front edge.
team_row = team_buttons ? team_hole + 14 : 0;
controls_y = team_row + 31;
oled_y = controls_y + red_hole / 2 + 10 + oled_board.y / 2;
length = oled_y + oled_board.y / 2 + 9;
depth = length * cos(slope);
red_at = [width / 2 - red_hole / 2 - 13, controls_y];
dial_at = [-7, controls_y];
back_at = [-width / 2 + back_hole / 2 + 12, controls_y];
teams_at = [for (n = [-1.5:1.5]) [n * (team_hole + 4), team_hole / 2 + 14]];
hinge = [0, length + knuckle_radius + 2, -knuckle_radius];
shield_width = oled_window.x + 20;
posts_at = [for (x = [-1, 1], y = [-1, 1])
    [x * (width / 2 - 6), depth / 2 + y * (depth / 2 - 6)]];

// The base's coordinates. The Pi's power socket and the Nano's socket face the back wall.
base_thickness = 3;
standoff = 4;
pi_board = pi == "zero" ? [65, 30] : [85, 56];
pi_corner = [-width / 2 + 13, depth - wall - (pi == "zero" ? 1 : 10)]; // back left
pi_holes = [for (x = [3.5, 61.5], y = [3.5, pi_board.y - 3.5]) pi_corner + [pi_board.x - x, -y]];
nano_at = [width / 2 - 23, depth - wall - 3 - nano_board.y / 2];
buzzer_at = [-width / 2 + 14 + buzzer_board.x / 2, wall + 5 + buzzer_board.y / 2];
cable_x = (pi_corner.x + pi_board.x + nano_at.x - nano_board.x / 2) / 2;

assert(red_at.x - red_hole / 2 > dial_at.x + 16, "The red button meets the dial: raise width");
assert(oled_board.x + 24 < width, "The OLED does not fit: raise width");
assert(cable_x - pi_corner.x - pi_board.x > 5, "The Pi meets the Nano: raise width");
assert(!team_buttons || 4 * team_hole + 28 <= width, "The team buttons do not fit: raise width");

module on_panel() translate([0, 0, front_height]) rotate([slope, 0, 0]) children();

module along_x(diameter, span) rotate([0, 90, 0]) cylinder(d = diameter, h = span, center = true);

module footprint(inset = 0)
    translate([0, depth / 2]) offset(corner_radius - inset)
        square([width, depth] - 2 * corner_radius * [1, 1], center = true);

// Extrudes its outline from the table up to `below` the panel's face.
module up_to_panel(below = 0) intersection() {
    linear_extrude(front_height + length, convexity = 6) children();
    on_panel() translate([-width, -length, -below - 2 * length])
        cube([2 * width, 3 * length, 2 * length]);
}

module label(words, size = 3.6)
    text(words, size, "DejaVu Sans:style=Bold", halign = "center", valign = "center", $fn = 12);

// Circle, triangle, square and diamond, as on the OLED and the pages. Each holds a circle of 20 mm.
module team_shape(n) {
    if (n == 0) circle(10);
    if (n == 1) rotate(90) circle(20, $fn = 3);
    if (n == 2) square(20, center = true);
    if (n == 3) polygon([[12, 0], [0, 19], [-12, 0], [0, -19]]);
}

module engraving() {
    translate(back_at - [0, 21]) label("BACK", 3.2);
    translate(dial_at - [0, 21]) label("HOLD: CARD", 3.2);
    translate(red_at - [0, 21]) label("GO", 3.2);
    if (team_buttons) for (n = [0:3]) translate([teams_at[n].x, 7]) scale(0.2) team_shape(n);
    translate(dial_at) for (angle = [-120:20:120])
        rotate(angle) translate([-0.5, 13]) square([1, angle % 60 ? 1.6 : 3]);
}

module panel_holes() {
    translate([0, oled_y]) offset(1) offset(-1) square(oled_window, center = true);
    translate(red_at) circle(d = red_hole + play);
    translate(dial_at) circle(d = dial_hole + play);
    translate(back_at) circle(d = back_hole + play);
    if (team_buttons) for (at = teams_at) translate(at) circle(d = team_hole + play);
}

// Corners that locate a circuit board and leave its edges free for pins and sockets.
module corners(board, grip = 6) difference() {
    square(board + [4, 4], center = true);
    square(board + 2 * play * [1, 1], center = true);
    square(board + [6, -2 * grip], center = true);
    square(board + [-2 * grip, 6], center = true);
}

module lugs() for (side = [-1, 1])
    translate(hinge + [side * (shield_width / 2 + play + lug_width / 2), 0, 0]) difference() {
        hull() {
            along_x(2 * knuckle_radius, lug_width);
            translate([-lug_width / 2, -knuckle_radius - 5.5, -knuckle_radius - 2])
                cube([lug_width, 1, 2 * knuckle_radius + 1]);
        }
        along_x(screw_pass, lug_width + 1);
    }

// Open towards the base, so that a wired cable drops in.
module cable_notch() hull() for (z = [-1, cable_diameter / 2 + 1])
    translate([0, 0, z]) rotate([90, 0, 0]) cylinder(d = cable_diameter, h = 4 * wall, center = true);

module shell() difference() {
    union() {
        difference() {
            up_to_panel() footprint();
            translate([0, 0, -thin]) up_to_panel(wall) difference() {
                footprint(wall);
                for (at = posts_at) translate(at) circle(post_radius + 1);
            }
        }
        on_panel() {
            translate([0, 0, -wall - 5]) linear_extrude(5.5)
                translate([0, oled_y] - oled_offset) corners(oled_board);
            lugs();
        }
    }
    on_panel() {
        translate([0, 0, -wall - 1]) linear_extrude(wall + 2) panel_holes();
        if (lettering) translate([0, 0, -0.6]) linear_extrude(1) engraving();
    }
    for (at = posts_at) translate([at.x, at.y, -1]) cylinder(d = screw_bite, h = 14);
    translate([cable_x, depth, 0]) cable_notch();
    socket_openings();
    for (x = [-8:4:8]) translate([buzzer_at.x + x - 1, -1, -1]) cube([2, wall + 2, 13]); // for sound
}

// Open towards the base, so that the shell drops over the wired parts.
module socket_openings() translate([0, 0, -1]) {
    translate([pi_corner.x + pi_board.x - 62, depth - wall - 1]) cube([60, wall + 2, standoff + 11]);
    translate([nano_at.x - 7, depth - wall - 1]) cube([14, wall + 2, standoff + 8]);
    if (pi == "full") translate([-width / 2 - 1, pi_corner.y - pi_board.y])
        cube([wall + 2, pi_board.y - 1, standoff + 21]);
}

module tie_bridge() difference() {
    translate([-4, -4.5]) cube([8, 9, standoff]);
    translate([-5, -2.5, -1]) cube([10, 5, 3]);
}

// The Nano lies on its back, pins up. A cable tie holds it, the buzzer's board and the leads.
module holders() {
    for (at = pi_holes) translate(at) difference() {
        cylinder(d = 6, h = standoff);
        cylinder(d = 2.2, h = standoff + 1); // M2.5 screws cut their own thread
    }
    for (held = [[nano_at, nano_board], [buzzer_at, buzzer_board]]) translate(held[0]) {
        linear_extrude(standoff + 3) corners(held[1], grip = 1.5);
        tie_bridge();
    }
    translate([cable_x, depth - 18]) tie_bridge();
}

// The room that the parts on the base take, with jumper wires on their pins.
module room_on_base() translate([0, 0, standoff + thin]) {
    translate(pi_corner - [0, pi_board.y]) {
        cube([pi_board.x, pi_board.y, pi == "zero" ? 5 : 18]);
        translate([pi_board.x - 58, 1]) cube([51, 5, 26]);
    }
    translate(nano_at - nano_board / 2) cube([nano_board.x, nano_board.y, 26]);
    translate(buzzer_at - buzzer_board / 2) cube([buzzer_board.x, buzzer_board.y, 12]);
}

// The room that the controls and the OLED take under the panel, with their terminals.
module room_under_panel() on_panel() mirror([0, 0, 1]) {
    translate(red_at) cylinder(d = red_hole + 6, h = 36);
    translate(back_at) cylinder(d = back_hole + 6, h = 25);
    translate(dial_at - [16, 10]) cube([32, 20, 20]);
    translate([0, oled_y] - oled_offset - oled_board / 2) cube([oled_board.x, oled_board.y, 24]);
    if (team_buttons) for (at = teams_at) translate(at) cylinder(d = team_hole + 4, h = 32);
}

module base() difference() {
    union() {
        linear_extrude(base_thickness) footprint();
        translate([0, 0, base_thickness - thin]) holders();
    }
    for (at = posts_at) translate([at.x, at.y, -thin]) {
        cylinder(d = screw_pass, h = 4);
        cylinder(d1 = 6.2, d2 = screw_pass, h = 1.7);
    }
}

// About the hinge's axis, as it rests on the panel.
module shield() {
    reach = hinge.y - (oled_y - oled_window.y / 2) + 2;
    roof = reach / cos(shield_angle);
    floor = knuckle_radius + play;
    module roof_frame() rotate([-shield_angle, 0, 0]) children();
    module roof_slab(span, from = 0) roof_frame()
        translate([-span / 2, -roof, knuckle_radius - wall]) cube([span, roof - from, wall]);

    difference() {
        union() {
            along_x(2 * knuckle_radius, shield_width);
            roof_slab(shield_width);
            for (side = [-1, 1]) translate([side * (shield_width - wall) / 2, 0, 0]) hull() {
                roof_slab(wall, from = 8);
                translate([-wall / 2, -reach - 2, floor]) cube([wall, reach - 3, thin]);
            }
        }
        along_x(screw_bite, shield_width + 1);
    }
}

module shield_in_place(flip) on_panel() translate(hinge) rotate([-flip, 0, 0]) shield();

pod_height = 38;

module pod_body(n, inset) hull() for (level = [[0, 1.75], [pod_height - inset - thin, 1.25]])
    translate([0, 0, level[0]]) linear_extrude(thin)
        offset(6 - inset) scale(level[1] * team_hole / 24) team_shape(n);

// In its team's shape, and open below. Wide at the foot, so that a slap does not tip it.
module pod(n) difference() {
    pod_body(n, 0);
    translate([0, 0, -thin]) pod_body(n, wall);
    cylinder(d = team_hole + play, h = pod_height + 1);
    translate([0, 2 * team_hole, 0]) scale([0.6, team_hole / wall, 0.6]) cable_notch();
}

module button(hole, colour) color(colour) {
    cylinder(d = hole + 3, h = 2.5);
    cylinder(d = hole - 4, h = 5);
    translate([0, 0, 5]) scale([1, 1, 0.2]) sphere(d = hole - 4);
}

module bought_parts() {
    translate(red_at) button(red_hole, "#dc2f3e");
    translate(back_at) button(back_hole, "#c3c7cf");
    translate(dial_at) color("#c3c7cf") {
        cylinder(d = 20, h = 15);
        for (angle = [0:15:359]) rotate(angle) translate([9.8, 0, 0]) cylinder(d = 1.6, h = 14);
    }
    translate([0, oled_y, -wall]) {
        color("black") cube([oled_window.x + 2, oled_window.y + 2, 1], center = true);
        color("#bfe8ff") linear_extrude(0.7) label("60", oled_window.y / 2);
    }
    if (lettering) color("white") translate([0, 0, -0.6]) linear_extrude(0.55) engraving();
}

module assembled() {
    team_colours = ["#2b7bf0", "#ff8a1e", "#ffffff", "#f0509e"];
    color("#4a5290") shell();
    color("#1d2140") translate([0, 0, -base_thickness]) base();
    color("#ffc93c") shield_in_place(shield_flip);
    on_panel() bought_parts();
    for (n = [0:3]) {
        if (team_buttons) {
            on_panel() translate(teams_at[n]) button(team_hole, team_colours[n]);
        } else {
            translate([(n < 2 ? -1 : 1) * (width / 2 + 48), n % 3 ? 35 : 115, -3]) {
                color("#4a5290") pod(n);
                translate([0, 0, pod_height]) button(team_hole, team_colours[n]);
            }
        }
    }
}

if (part == "assembled") assembled();
else if (part == "shell") rotate([180 - slope, 0, 0]) translate([0, 0, -front_height]) shell();
else if (part == "base") base();
else if (part == "shield") translate([0, 0, knuckle_radius]) rotate([180 + shield_angle, 0, 0]) shield();
else if (part == "pod") translate([0, 0, pod_height]) rotate([180, 0, 0]) pod(team);
else assert(false, str("There is no part called ", part));
