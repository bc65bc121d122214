name: Alone
