client_code: 371
