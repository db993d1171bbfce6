// Drops a file on an X11 window, as a file manager does. Usage: drop WINDOW FILE_URI

#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

static Display* display;
static Window source;
static Window target;

static Atom atom(const char* name) {
    return XInternAtom(display, name, False);
}

static void tell(const char* what, long first, long second, long last) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = atom(what),
                                .format = 32,
                                .data.l = {source, first, second, 0, last}}};
    XSendEvent(display, target, False, 0, &event);
}

static void answer(const XSelectionRequestEvent* request, const char* uri) {
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char*)uri, strlen(uri));
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeAppend, (const unsigned char*)"\r\n", 2);
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property}};
    XSendEvent(display, request->requestor, False, 0, &event);
}

int main(int argc, char** argv) {
    if (argc != 3 || !(display = XOpenDisplay(NULL))) return 2;
    target = strtoul(argv[1], NULL, 0);
    source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    const long version = 5;
    tell("XdndEnter", version << 24, atom("text/uri-list"), 0);
    tell("XdndPosition", 0, 300 << 16 | 300, atom("XdndActionCopy"));
    for (XEvent event;;) {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) answer(&event.xselectionrequest, argv[2]);
        if (event.type != ClientMessage) continue;
        if (event.xclient.message_type == atom("XdndStatus")) tell("XdndDrop", 0, CurrentTime, 0);
        if (event.xclient.message_type == atom("XdndFinished")) return 0;
    }
}
