// A case for a wired die: a Pico without headers, a 0.96-inch OLED module and three 6 mm
// tact switches. The screen leans back at the front, the buttons are on top, the cable is behind.
// Millimetres. X runs left to right, Y front to back, and Z up from the table.
// The Pico's outline is from its datasheet, and the glass and lit area are SunFounder's figures.
// The module's board and the Pico's holes and socket are from other people's published models.

/* [Show] */
// The shell and the base come out lying as they print, with no supports.
part = "exploded"; // [exploded, assembled, shell, base, clashes]

/* [Case] */
// The screen's angle from the table. Under 45, the shell needs supports.
tilt = 50; // [45:70]
wall = 1.6;
// The gap on each side of a part. Raise it if your printer prints tight.
clearance = 0.2;
// How far the base's catches reach into the shell.
catch_depth = 0.35;

/* [Screen module: measure yours] */
// Across, up and thickness.
module_board = [27.5, 28, 1.2];
glass = [26.7, 19.3, 1.6];
lit_area = [21.8, 10.9];
// From the middle of the board up to the middle of the lit area.
lit_offset = 1.8;

/* [Switches] */
switch_body = [6, 6, 3.5];
switch_height = 7;

/* [Hidden] */
$fn = 32;
e = 0.01; // Keeps faces from coinciding.

pico = [21, 51, 1];
pico_holes = [11.4, 47];
standoff = 2.5; // Room for solder joints under the Pico.
usb_socket = [8, 5.5, 2.7];
usb_overhang = 1.3;
usb_plug = [11.5, 14, 8]; // The moulded grip of a bulky cable.

inside = [module_board.x + 2 * clearance, pico.y + 4 * clearance];
width = inside.x + 2 * wall;
depth = inside.y + 2 * wall;
face_margin = 3;
face = module_board.y + 2 * face_margin;
pico_z = wall + standoff;
usb_z = pico_z + pico.z + usb_socket.z / 2;
front_height = pico_z + 7.5;
height = front_height + face * sin(tilt);
deck_front = face * cos(tilt);

lip = [1.2, inside.y - 2 * clearance, 5];
catch_radius = 0.8;
module_seat = wall + glass.z + clearance; // How far the module's board lies behind the face.
leg_span = switch_body.x + 2; // Across the legs, which come out of two sides.
well_outside = [leg_span + 2.8, switch_body.y + 2.8, switch_body.z + 1.2];

// Up is further from the player than down, and OK is off to the side.
deck_middle = (deck_front + depth) / 2 + 1;
button_x = inside.x / 2 - leg_span / 2 - 2.6;
buttons = [[-button_x, deck_middle + 7], [-button_x, deck_middle - 7], [button_x, deck_middle]];

// A box that stands on z, centred in X and Y.
module block(size, z = 0) translate([0, 0, z + size.z / 2]) cube(size, center = true);

module both_sides() for (side = [0, 1]) mirror([side, 0, 0]) children();

// Here the origin is the middle of the slope, Y runs up it, and Z points at the players.
module on_face() translate([0, 0, front_height]) rotate([tilt, 0, 0])
    translate([0, face / 2, 0]) children();

module on_pico() translate([0, depth / 2, pico_z]) children();

module at_pico_holes() for (x = [-1, 1], y = [-1, 1])
    translate([x * pico_holes.x / 2, y * pico_holes.y / 2, 0]) children();

module at_buttons() for (at = buttons) translate([at.x, at.y, height]) children();

// The wedge, shrunk by `inset` on every side but the bottom.
module wedge(inset) rotate([90, 0, 90]) linear_extrude(width - 2 * inset, center = true)
    offset(delta = -inset)
        polygon([[0, -9], [depth, -9], [depth, height], [deck_front, height], [0, front_height]]);

module catches(radius, length) both_sides()
    translate([inside.x / 2 + catch_depth - catch_radius, depth / 2, wall + lip.z - 1.2])
        rotate([90, 0, 0]) cylinder(r = radius, h = length, center = true);

// Four corner rests keep the glass off the wall, and stops above and below hold the board.
module screen_rests() on_face() both_sides() for (end = [0, 1]) mirror([0, end, 0]) {
    corner = [inside.x / 2 - 4, module_board.y / 2 + clearance];
    rest = [4 + wall / 2, 7, module_seat - wall / 2];
    translate([corner.x, corner.y - 3, -module_seat]) cube(rest);
    translate([corner.x, corner.y, -module_seat - 1]) cube(rest + [0, -3, 1]);
}

// Wider than the lit area, since modules differ, and flared so that it reads from the side.
module window() on_face() translate([0, lit_offset, 0]) hull() {
    block([lit_area.x + 2, lit_area.y + 3, e], -wall - 2 * e);
    block([lit_area.x + 2 + 2 * wall, lit_area.y + 3 + wall, e], e);
}

// A switch drops in from outside, so that a press pushes it against the floor of its well.
module switch_well() {
    block(switch_body + [2 * clearance, 2 * clearance, e], -switch_body.z);
    both_sides() translate([leg_span / 2 - 0.55, 0, 0])
        block([1.1 + 2 * clearance, switch_body.y - 0.4, 10], -9);
}

module button_marks() translate([0, 0, height - 0.4]) linear_extrude(1) {
    translate(buttons[0] + [8.5, 1.5]) rotate(90) circle(r = 2.2, $fn = 3);
    translate(buttons[1] + [8.5, -1.5]) rotate(-90) circle(r = 2.2, $fn = 3);
    translate(buttons[2] + [0.5, -7])
        polygon([[-2, 0.6], [-2.8, -0.2], [-0.8, -2.2], [2.6, 1.2], [1.8, 2], [-0.8, -0.6]]);
}

module shell() difference() {
    intersection() {
        wedge(0);
        translate([0, depth / 2, 0]) block([width + 1, depth + 1, height], wall);
    }
    difference() {
        wedge(wall);
        screen_rests();
        at_buttons() block(well_outside, -well_outside.z);
    }
    window();
    at_buttons() switch_well();
    button_marks();
    catches(catch_radius + 0.1, 13);
    // Open at the bottom, for the socket to rise into as the base closes.
    translate([0, depth, 0])
        block([usb_plug.x + 2 * clearance, 2 * wall + 2 * e, usb_z + usb_plug.z / 2 + clearance]);
}

module base() {
    translate([0, depth / 2, 0]) {
        block([width, depth, wall]);
        both_sides() translate([inside.x / 2 - clearance / 2 - lip.x / 2, 0, 0])
            block(lip + [0, 0, e], wall - e);
    }
    catches(catch_radius, 12);
    on_pico() at_pico_holes() {
        translate([0, 0, -standoff - e]) cylinder(d = 3.4, h = standoff + e);
        translate([0, 0, -e]) cylinder(d = 2.1 - clearance, h = pico.z + 1);
    }
}

// The bought parts, as the room that they take.

module pico_model() on_pico() translate([0, 0, e]) {
    color("seagreen") difference() {
        block(pico);
        at_pico_holes() cylinder(d = 2.1, h = 9, center = true);
    }
    color("silver") translate([0, (pico.y - usb_socket.y) / 2 + usb_overhang, 0])
        block(usb_socket, pico.z);
    color("dimgray") block([13, 38, 2.5], pico.z); // Its chips and BOOTSEL.
    color("goldenrod") both_sides() translate([8.89, 0, 0])
        block([1.8, 50, pico.z + 3], -1.5); // Solder and wire ends.
}

module module_model() on_face() translate([0, 0, -module_seat - e]) {
    color("royalblue") block(module_board, -module_board.z);
    color("black") block(glass);
    color("white") translate([0, lit_offset, 0]) block([lit_area.x, lit_area.y, 0.05], glass.z);
    color("dimgray") block([22, 22, 1.5], -module_board.z - 1.5); // The parts on its back.
    color("dimgray") translate([0, module_board.y / 2 - 1.5, 0])
        block([10.2, 2.5, 11.2], -9.7); // Its header.
}

module switch_models() at_buttons() translate([0, 0, e - switch_body.z]) {
    color("silver") block(switch_body - [0, 0, 2 * e]);
    color("firebrick") cylinder(d = 3.5, h = switch_height);
    color("silver") both_sides() for (y = [-2.25, 2.25])
        translate([leg_span / 2 - 0.5, y, 0]) block([1, 0.8, 5], -3.5);
}

module plug_model() translate([0, (depth + pico.y + usb_plug.y) / 2 + usb_overhang, usb_z])
    cube(usb_plug, center = true);

// Must stay clear: the view of the lit area, and the way in for the module's board.
module keep_clear() on_face() {
    translate([0, lit_offset, 0]) block([lit_area.x, lit_area.y, 9], -wall - clearance);
    block([module_board.x, module_board.y, 5], -module_seat - 5 - e);
}

// Wherever two things would need the same room. It is empty when everything fits.
module clashes() {
    intersection() {
        shell();
        union() {
            translate([0, 0, -e]) base();
            pico_model(); module_model(); switch_models(); plug_model(); keep_clear();
        }
    }
    intersection() {
        base();
        union() { pico_model(); module_model(); plug_model(); }
    }
    intersection() {
        module_model();
        union() { pico_model(); switch_models(); }
    }
}

module die(lift) {
    color("lightsteelblue") render() base();
    pico_model();
    translate([0, 0, lift]) {
        color("lightsteelblue") render() shell();
        module_model();
        switch_models();
    }
}

if (part == "shell") translate([0, 0, height]) rotate([0, 180, 0]) shell();
else if (part == "base") base();
else if (part == "clashes") clashes();
else if (part == "assembled") die(0);
else if (part == "exploded") die(26);
else assert(false, "part must be exploded, assembled, shell, base or clashes");
