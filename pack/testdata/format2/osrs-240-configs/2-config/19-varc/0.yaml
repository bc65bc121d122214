saved: true
array_type_id: 24834
