<meta>
  <agents>
    <agent classfullname="Drummer" base="behaviac::Agent" IsRefType="true">
      <Member Name="beats" Type="int" />
      <Member Name="pause" Type="int" defaultvalue="250" />
    </agent>
  </agents>
</meta>
