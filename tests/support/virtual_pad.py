"""One of SDL's virtual controllers, worked by a test."""

from runtime.platform.sdl import load_sdl


class VirtualPad:
    def __init__(self):
        sdl = self._sdl = load_sdl()
        sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)
        index = sdl.SDL_JoystickAttachVirtual(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        self._stick = sdl.SDL_JoystickOpen(index)
        self.hold("lefttrigger", False)
        self.hold("righttrigger", False)

    def hold(self, button, down=True):
        sdl = self._sdl
        if button.endswith("trigger"):
            self._axis(button, 1 if down else -1)
        else:
            number = sdl.SDL_GameControllerGetButtonFromString(button.encode())
            sdl.SDL_JoystickSetVirtualButton(self._stick, number, down)
        sdl.SDL_JoystickUpdate()

    def tilt(self, stick, x, y):
        self._axis(stick + "x", x)
        self._axis(stick + "y", y)

    def unplug(self):
        sdl = self._sdl
        if self._stick:
            ids = [sdl.SDL_JoystickGetDeviceInstanceID(index) for index in range(sdl.SDL_NumJoysticks())]
            sdl.SDL_JoystickDetachVirtual(ids.index(sdl.SDL_JoystickInstanceID(self._stick)))
            sdl.SDL_JoystickClose(self._stick)
            sdl.SDL_QuitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)
            self._stick = None

    def _axis(self, name, value):
        number = self._sdl.SDL_GameControllerGetAxisFromString(name.encode())
        self._sdl.SDL_JoystickSetVirtualAxis(self._stick, number, round(32767 * value))
