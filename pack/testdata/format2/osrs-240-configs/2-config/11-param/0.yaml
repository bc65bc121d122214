type: a
default: 16804097
no_auto_disable: true
default_text: a
default_long: 72060901213143913
type_id: 1
