# A temperature and humidity sensor in a room where neither changes.


class DHT11:
    def __init__(self, pin):
        self.pin = pin

    def measure(self):
        pass

    def temperature(self):
        return 21

    def humidity(self):
        return 50


DHT22 = DHT11
