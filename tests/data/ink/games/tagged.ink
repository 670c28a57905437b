# ending: none
* Wait # ending: patient
* [Go]
  {true: Gone. # ending: away}
* [Stay]
- -> END
