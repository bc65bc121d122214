client_code: 770
